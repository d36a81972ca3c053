// The variables that code reads, going by its words.
import { codeOf } from './files.ts';
import type { Tool, Variable } from './types.ts';

const PROCESS_ENV = String.raw`(?:\bprocess\.env|\benviron|\bgetenv)`;
const ENV = String.raw`(?:${PROCESS_ENV}|(?<![\w.$])env)`;

/** `env.KEY`, `env["KEY"]` and the like, in either language. `owner` is the pattern of what holds the variables. */
export function namesReadFrom(owner: string, source: string): string[] {
  const member = new RegExp(
    `${owner}(?:\\??\\.(?!get\\b)(\\w+)\\b(?!\\()|(?:\\[|\\.get\\(|\\()\\s*["'\`](\\w+)["'\`])`,
    'g',
  );
  const destructured = new RegExp(`\\{([^{}]{1,500})\\} ?= ?${owner}(?![\\w.[])`, 'g');
  return [
    ...Array.from(source.matchAll(member), ([, dotted, quoted]) => dotted ?? quoted ?? ''),
    ...[...source.matchAll(destructured)].flatMap(
      ([, keys = '']) => keys.match(/(?<=(?:^|,)\s{0,40})\w+/g) ?? [],
    ),
  ];
}

export function variablesRead(source: string): string[] {
  return [...new Set(namesReadFrom(ENV, source))];
}

/** Those that the tool's code reads, and that it does not declare. */
export function undeclaredVariables(tool: Tool): Variable[] {
  const { language, variables = [] } = tool;
  return variablesRead(language === 'instruction' ? '' : codeOf(tool))
    .filter((name) => !variables.some((variable) => variable.name === name))
    .map((name) => ({ name }));
}

/** `env` is the code's own: an object that it writes out, or an input such as "staging". */
const OWN_ENV = /\b(?:const|let|var) env ?= ?(?:\{(?!\s*\.\.\.)|input\b)|\benv\??: (?:str|string)\b/;
const NAME_WITH_DEFAULT = /\w+ ?=[^,]*/g;

/** Those that the code neither sets nor has a fallback for, such as `?? "eu"` or `.get("REGION", "eu")`. */
export function variablesNeeded(source: string): string[] {
  const withFallback = new RegExp(
    String.raw`${ENV}(?:\??\.\w+|(?:\[|\.get\(|\()\s*["']\w+["']\s*[\])])\s*(?:\?\?|\|\||or\b|=(?!=))|(?:\.get|\bgetenv)\(\s*["']\w+["']\s*,`,
    'g',
  );
  const reads = source
    .replace(withFallback, ' ')
    .replace(new RegExp(String.raw`(?<=\{)[^{}]{1,500}(?=\} ?= ?${ENV})`, 'g'), (keys) =>
      keys.replace(NAME_WITH_DEFAULT, ''),
    );
  return [...new Set(namesReadFrom(OWN_ENV.test(source) ? PROCESS_ENV : ENV, reads))];
}
