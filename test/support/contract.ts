import { expect, test } from './fixtures.ts';
import { toolIn } from './tools.ts';

export const LANGUAGES = { js: 'javascript', ts: 'typescript', py: 'python' };

/**
 * Makes a test of each case in each language for which it has source (`js`, `ts`, `py`). A case may have `inputs`,
 * more `tool` fields, `args` and `options`, and expects `gives` or `fails`, and perhaps `logs`, `warns` or a `check`.
 */
export function contract(cases) {
  for (const [title, spec] of Object.entries(cases)) {
    for (const [key, language] of Object.entries(LANGUAGES).filter(([short]) => short in spec)) {
      test(`${title} (${language})`, async ({ run }) => {
        const result = await run(
          toolIn(language, spec[key], spec.inputs, spec.tool),
          spec.args,
          spec.options,
        );
        if (spec.fails) {
          expect(result.error, JSON.stringify(result).slice(0, 500)).toMatchObject(matcherFor(spec.fails));
          expect((await run(toolIn(language, 'return 7'))).output, 'the next run').toBe(7);
        } else {
          expect(result.error).toBeUndefined();
          expect(result.output).toEqual(spec.gives);
        }
        expect(result.ok).toBe(!spec.fails);
        if (spec.logs) expect(result.logs.map(({ message }) => message)).toEqual(spec.logs);
        expect(result.warnings).toEqual(
          [spec.warns ?? []].flat().map((pattern) => expect.stringMatching(pattern)),
        );
        spec.check?.(result);
      });
    }
  }
}

function matcherFor({ message, ...rest }) {
  return message ? { ...rest, message: expect.stringMatching(message) } : rest;
}
