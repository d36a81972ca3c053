import { limit } from '../../source/survey/notes.ts';
import { has, optionsIn, valuesOf, type Option } from '../../text/curl/options.ts';
import { commandsIn, type ShellCommand } from '../../text/curl/shell.ts';
import { sourceProblem } from '../../tool/check.ts';
import { Collector } from '../code/collector.ts';
import type { Format, ReadResult } from '../types.ts';
import type { SecretValues } from './blanks.ts';
import { fileIn, withInput } from './body.ts';
import { curlTool } from './tool.ts';

/** Comments and assignments, which may come before the first command. */
const PREAMBLE = /^\s*$|^\s*(#|REM |::|set |(\$ )?(export )?\w+=)/;
const CURL = /(^|[\\/])curl(\.exe)?$/i;
const PROMPT = /^([$%>]|\w+=.*|sudo)$/s;

/** One curl command or several, as browsers and API manuals write them. */
export const curl: Format = {
  readSource({ name, text }) {
    const first = text.split('\n', 1000).find((line) => !PREAMBLE.test(line)) ?? '';
    const isCurl =
      /^\s*([$%>] |.*\| *)?curl(\.exe)?\s+(?!=)/i.test(first.slice(0, 2000)) ||
      (/\.(sh|bat|cmd)$/i.test(name) && /^[ \t]*curl[ .]/m.test(text));
    return Promise.resolve(isCurl ? read(text) : undefined);
  },
};

function read(text: string): ReadResult {
  const collector = new Collector({ label: 'curl' });
  const tooLong = sourceProblem(text);
  const commands = tooLong ? { ok: false as const, error: tooLong } : commandsIn(text);
  const secretValues: SecretValues = new Map();
  if (commands.ok) for (const command of commands.value) add(command, collector, secretValues);
  else collector.refuse('', commands.error);
  return collector.result;
}

function add(
  { line, words, input, isPiped }: ShellCommand,
  collector: Collector,
  secretValues: SecretValues,
): void {
  const refuse = (message: string): void => collector.refuse('', { line, message });
  const [program = '', ...rest] = words.slice(words.findIndex((word) => !PROMPT.test(word)));
  if (/^--?[A-Za-z]/.test(program))
    return refuse('These options were left out. End the line before them with a backslash.');
  if (!CURL.test(program)) return;
  const read = optionsIn(rest);
  if (!read.ok) return refuse(read.error);
  const options = read.value.map((option): Option =>
    input !== undefined && fileIn(option) === '-' ? withInput(option, input) : option,
  );

  if (has(options, 'next')) return refuse('Write each request after --next as a command of its own.');
  const urls = valuesOf(options, 'url').filter((url) => url.trim());
  if (urls.length === 0) return refuse('The command has no URL.');
  // A stray word is most often half of a value whose quotes were lost, and may be a credential.
  if (urls.length > 1 && !urls.every((url) => url.includes('://')))
    return refuse('The command has a word that is neither an option nor its URL. Check its quotes.');
  for (const url of urls) {
    const tool = curlTool(url, options, secretValues);
    if (typeof tool === 'string') return refuse(tool);
    if (isPiped)
      tool.notes.push(limit('It returns the whole response. What came after the command is left out.'));
    collector.add(tool);
  }
}
