import type { Tool } from '../types.ts';
import type { Advice, OtherTool } from './types.ts';
import { stemOf, wordSet, wordsOf, wordsOfName } from './words.ts';

/** The other tools' descriptions arrive cut to this length. */
const COMPARED_LENGTH = 300;
/** Words in both descriptions, as a share of the words in either. */
const ALIKE_SHARE = 0.8;

const FILLER = wordSet('a an the this that of for in and it its is are tool given specific specified');
const WORDS_FOR_GET = wordSet('fetch fetches retrieve retrieves return returns gets');

/** The words that are compared, in their order. */
interface Reading {
  name: string[];
  description: string[];
}

const readings = new WeakMap<OtherTool, Reading>();

/** At most one tool with a like name and one with a like description, in one pass each. */
export function adviseOnLookAlikes(tool: Tool, others: readonly OtherTool[]): Advice[] {
  const own = read({ name: tool.name, description: tool.description ?? '' });
  const ownWords = new Set(own.description);
  const rivals = others.filter((other) => other.name !== tool.name);

  const describedAlike = rivals.find((other) => isDescribedAlike(own, ownWords, readingOf(other)));
  const namedAlike = rivals.find((other) => isSameWords(own.name, readingOf(other).name));
  const advice: Advice[] = [];
  if (namedAlike) {
    advice.push({
      id: `name-alike:${namedAlike.name}`,
      about: 'name',
      message: `The name reads like that of "${namedAlike.name}".`,
      why: 'A model that is offered both may call the wrong one.',
    });
  }
  if (describedAlike) {
    advice.push({
      id: `description-alike:${describedAlike.name}`,
      about: 'description',
      message: `The description reads like that of "${describedAlike.name}".`,
      why: 'A model that is offered both needs to be told when to use which.',
    });
  }
  return advice;
}

function readingOf(other: OtherTool): Reading {
  let reading = readings.get(other);
  if (!reading) {
    reading = read(other);
    readings.set(other, reading);
  }
  return reading;
}

function read({ name, description }: OtherTool): Reading {
  return {
    // One item and a list of them are different tools, so a name keeps its plurals.
    name: wordsOfName(name).map(withOneWordForGet),
    description: stemsOf(wordsOf(description.slice(0, COMPARED_LENGTH))),
  };
}

function stemsOf(words: string[]): string[] {
  const meaningful = words.filter((word) => !FILLER.has(word));
  return [...new Set(meaningful.map(withOneWordForGet).map(stemOf))];
}

function withOneWordForGet(word: string): string {
  return WORDS_FOR_GET.has(word) ? 'get' : word;
}

function isDescribedAlike(own: Reading, ownWords: ReadonlySet<string>, other: Reading): boolean {
  const shared = other.description.filter((word) => ownWords.has(word));
  const total = ownWords.size + other.description.length - shared.length;
  if (shared.length === 0 || shared.length < ALIKE_SHARE * total) return false;

  // "Miles to kilometres" is not "kilometres to miles".
  const sharedInOwnOrder = own.description.filter((word) => shared.includes(word));
  if (!isSameWords(shared, sharedInOwnOrder)) return false;
  return !namesItsDifference(own, shared) && !namesItsDifference(other, shared);
}

/** Tools of one family differ by a word or two, which is enough if the name has that word, or its start. */
function namesItsDifference({ name, description }: Reading, shared: string[]): boolean {
  const differences = description.filter((word) => !shared.includes(word));
  return name
    .map(stemOf)
    .some((stem) => differences.some((word) => (stem.length < 3 ? word === stem : word.startsWith(stem))));
}

function isSameWords(first: string[], second: string[]): boolean {
  return first.length === second.length && first.every((word, index) => word === second[index]);
}
