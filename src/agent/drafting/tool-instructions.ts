import { formatJson } from '../../schema/json.ts';
import { languageName } from '../../tool/languages.ts';
import type { CodeLanguage } from '../../tool/types.ts';

const FENCE = '```';

const EXAMPLE = {
  name: 'divide_numbers',
  description: 'Divides one number by another. Use it for exact division. Returns the quotient.',
  inputSchema: {
    type: 'object',
    properties: {
      dividend: { type: 'number', description: 'The number to divide.' },
      divisor: { type: 'number', description: 'The number to divide by. Not zero.' },
    },
    required: ['dividend', 'divisor'],
  },
  tests: [
    { name: 'Divides', arguments: { dividend: 6, divisor: 3 }, expect: { output: { quotient: 2 } } },
    { name: 'Refuses zero', arguments: { dividend: 1, divisor: 0 }, expect: { error: 'zero' } },
  ],
};

const SCRIPT_BODY = `{
  if (divisor === 0) throw new Error('The divisor cannot be zero.');
  return { quotient: dividend / divisor };
}`;

const EXAMPLE_CODE: Record<CodeLanguage, string> = {
  javascript: `function main(dividend, divisor) ${SCRIPT_BODY}`,
  typescript: `function main(dividend: number, divisor: number): { quotient: number } ${SCRIPT_BODY}`,
  python: `def main(dividend: float, divisor: float) -> dict:
    if divisor == 0:
        raise ValueError("The divisor cannot be zero.")
    return {"quotient": dividend / divisor}`,
};

/** The code has a block of its own, because small models break it when they escape it as JSON text. */
export function toolInstructions(language: CodeLanguage): string {
  const libraries =
    language === 'python'
      ? 'Use only the standard library, and urllib.request for the web.'
      : 'Import nothing. fetch, URL, Intl and crypto are there, and main may be async.';
  return `You write one tool for a language model to call, in ${languageName(language).full}, from the user's request.

The definition:
- "name" is a verb and a noun in snake_case.
- "description" says what the tool does, when to use it and what it returns.
- "inputSchema" is a JSON Schema, in which every input has a description.
- "tests" holds two to four tests. "expect" has "output" (the exact result), "contains" (some of the result's fields) or "error" (part of the message).

The code:
- It defines main, whose parameters are named like the inputs, and returns an object. Do not call main.
- The arguments are already checked against the schema. For any other bad input, throw an error that says what to change.
- ${libraries} There are no files.
- Only if the request needs the web: list the hosts as "hosts": ["api.example.com"]. Tests have no network, so give each its replies as "fixtures": {"http": [{"url": "https://api.example.com/path", "body": {}}]}.
- Only if it needs a key: read env["API_KEY"], declare "variables": [{"name": "API_KEY", "secret": true, "required": true}], and give each test "fixtures": {"env": {"API_KEY": "test"}}.
- A test can fix the clock with "fixtures": {"now": "2030-01-02T03:04:05Z"}.

Answer with two fenced blocks and nothing else, like this:

${FENCE}json
${formatJson(EXAMPLE)}
${FENCE}

${FENCE}${language}
${EXAMPLE_CODE[language]}
${FENCE}`;
}
