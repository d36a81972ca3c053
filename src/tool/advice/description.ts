import type { Tool } from '../types.ts';
import { isEnglish } from './english.ts';
import type { Advice } from './types.ts';
import { stemOf, stemSet, wordsOf, wordsOfName } from './words.ts';

/** Anywhere in a description, these speak of the result. */
const RESULT_WORDS = stemSet(`
  return returned returning output result resulting response give yield produce provide report answer tell
  whether true false get retrieve retrieving listing
`);

/** What follows one of these is the result: "Lists the open orders". */
const GIVING_VERBS = stemSet(`
  list fetch read find search look lookup query scan show describe download load extract discover
  calculate compute count sum estimate measure convert translate format generate summarise summarize
  suggest recommend determine identify detect classify pick choose sort filter reverse round encode decode
`);

/** The effect is the point of these, and nobody needs telling that they confirm it. */
const ACTING_VERBS = stemSet(`
  create add append insert put post publish send submit upload push pull save store keep write build make
  update edit change set rename move copy merge mark assign manage control reorder request resolve
  delete remove clear cancel dismiss close open start stop restart trigger schedule book complete fork
  navigate click fill select hover take
`);

/** Room for an opening such as "A tool that quickly lists". */
const OPENING_WORDS = 6;

export function adviseOnDescription(tool: Tool): Advice[] {
  const description = tool.description?.trim() ?? '';
  if (description === '') {
    return [
      {
        id: 'description-missing',
        about: 'description',
        message: 'The tool has no description.',
        why: 'A model reads it to decide when to call the tool and what to expect back.',
      },
    ];
  }
  if (declaresResult(tool) || !isEnglish(description) || impliesResult(tool.name, description)) return [];
  return [
    {
      id: 'description-result',
      about: 'description',
      message: 'The description does not say what the tool returns.',
      why: 'A model plans its next step from what it expects back.',
    },
  ];
}

function declaresResult(tool: Tool): boolean {
  return 'outputSchema' in tool || 'outputs' in tool;
}

function impliesResult(name: string, description: string): boolean {
  const stems = wordsOf(description).map(stemOf);
  if (stems.some((stem) => RESULT_WORDS.has(stem))) return true;
  const opening = [...wordsOfName(name).slice(0, 1).map(stemOf), ...stems.slice(0, OPENING_WORDS)];
  return opening.some((stem) => GIVING_VERBS.has(stem) || ACTING_VERBS.has(stem));
}
