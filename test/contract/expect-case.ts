import { toolIn } from '../support/tools.ts';

const LANGUAGES = { js: 'javascript', ts: 'typescript', py: 'python' };

/**
 * Each case in each language for which it has source (`js`, `ts`, `py`). A case may have `inputs`, more `tool` fields,
 * `args` and `options`, and expects `gives` or `fails`, and perhaps `logs`, `warns` or a `check`.
 */
export function inEachLanguage(cases) {
  return Object.entries(cases).flatMap(([title, spec]) =>
    Object.entries(LANGUAGES)
      .filter(([key]) => key in spec)
      .map(([key, language]) => ({ ...spec, title: `${title} (${language})`, language, source: spec[key] })),
  );
}

/** `run` is as `toolwright.run`, and `expect` is that of Vitest or of Playwright. */
export async function expectCase(spec, run, expect) {
  const { language, source, inputs, tool, args, options, fails } = spec;
  const result = await run(toolIn(language, source, inputs, tool), args, options);
  if (fails) {
    const { message, ...rest } = fails;
    const error = message ? { ...rest, message: expect.stringMatching(message) } : rest;
    expect(result.error, JSON.stringify(result).slice(0, 500)).toMatchObject(error);
    expect((await run(toolIn(language, 'return 7'))).output, 'the next run').toBe(7);
  } else {
    expect(result.error).toBeUndefined();
    expect(result.output).toEqual(spec.gives);
  }
  expect(result.ok).toBe(!fails);
  if (spec.logs) expect(result.logs.map(({ message }) => message)).toEqual(spec.logs);
  expect(result.warnings).toEqual([spec.warns ?? []].flat().map((pattern) => expect.stringMatching(pattern)));
  spec.check?.(result, expect);
}
