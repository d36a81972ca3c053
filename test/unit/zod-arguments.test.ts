// A call's own steps, from the validator to the guest, compared with what the real Zod says of the same value.
import { describe, expect, test } from 'vitest';
import * as zod4 from 'zod';
import * as converter from 'zod-to-json-schema';
import * as zod3 from 'zod/v3';
import { provideModule, provideZod } from '../../src/runtime/javascript/modules.ts';
import { runProgram } from '../../src/runtime/javascript/run.ts';
import { readyValidator } from '../../src/sandbox/validator/validate.ts';
import { VALUE_LIMITS } from '../../src/schema/limits.ts';
import { compile } from '../../src/source/javascript/compile.ts';

provideZod(zod4);
provideModule('zod/v3', () => zod3);
provideModule('zod-to-json-schema', () => converter);
const validate = readyValidator();

async function runSource(source, job, input, onParsed = undefined) {
  const program = compile({
    language: 'javascript',
    source,
    toolName: 't',
    entry: undefined,
    inputNames: [],
  });
  const whole = {
    toolName: 't',
    inputNames: [],
    metadataNames: [],
    missing: {},
    context: {},
    resultLimits: VALUE_LIMITS,
    ...program,
    ...job,
  };
  const { output } = await runProgram((0, eval)(program.code), whole, input, {}, [], onParsed);
  return JSON.parse(output);
}

/** Gives a function that makes a call, with the schema that the code itself describes. */
async function toolOf(source, metadata = {}) {
  const [{ inputSchema }] = await runSource(source, { onlyDescribes: true }, {});
  const metadataNames = Object.keys(metadata);
  return async (sent) => {
    const text = typeof sent === 'string' ? sent : JSON.stringify(sent);
    const schemaText = JSON.stringify(inputSchema);
    const checked = validate({
      purpose: 'arguments',
      schemaText,
      text,
      dropped: metadataNames,
      defers: true,
    });
    if (!checked.ok) return { error: checked.error.message };
    const { argumentsText, deferredCheck } = checked.value;
    let recorded;
    return runSource(
      source,
      { deferredCheck, metadataNames },
      { ...JSON.parse(argumentsText), ...metadata },
      (parsed) => (recorded = JSON.parse(parsed)),
    ).then(
      (output) => ({ output, recorded }),
      (error) => ({ error: error.message }),
    );
  };
}

const sourceFor = (version, parameters, more = '') =>
  `import { z } from '${version}'; import { tool } from 'ai';
const t = tool({ inputSchema: ${parameters}, execute: (values) => values });${more}`;

const FIELDS = [
  'z.coerce.number()',
  'z.coerce.boolean()',
  'z.number().catch(7)',
  'z.preprocess((value) => String(value).split(","), z.array(z.string()))',
  'z.string().url()',
  'z.string().trim().toLowerCase().email()',
  'z.string().regex(/^k/i, "Start with a K")',
  'z.string().min(3).default("")',
  'z.string().transform((text) => text.length).pipe(z.number().max(3))',
  'z.number().int().min(1, "Call list_ids first").multipleOf(2)',
  'z.array(z.coerce.number()).min(1)',
  'z.object({ a: z.number().default(1) }).strict()',
  'z.union([z.object({ b: z.string() }), z.object({ a: z.coerce.string(), c: z.number().default(2) })])',
  'z.record(z.string().length(1), z.coerce.number())',
];
const VALUES = [
  undefined,
  0,
  4,
  2.5,
  true,
  '',
  '4',
  'a,b',
  'Köln',
  ' A@Example.com ',
  'https://de.wikipedia.org/wiki/Köln',
  [],
  ['1', 'x'],
  {},
  { a: '1' },
  { long: 1 },
];

describe.each([
  ['zod', zod4],
  ['zod/v3', zod3],
])('%s', (version, { z }) => {
  test.each(FIELDS)('%s takes and gives what it does at home', async (field) => {
    const parameters = `z.object({ value: ${field} })`;
    const call = await toolOf(sourceFor(version, parameters));
    const real = new Function('z', `return ${parameters}`)(z);
    for (const value of VALUES) {
      const sent = JSON.parse(JSON.stringify({ value }));
      const [ours, theirs] = [await call(sent), real.safeParse(sent)];
      if (theirs.success)
        expect(ours, JSON.stringify(sent)).toEqual({ output: theirs.data, recorded: theirs.data });
      for (const { message } of theirs.error?.issues ?? []) expect(ours.error).toContain(message);
    }
  });

  test('every fault has its path, also inside a union', async () => {
    const parameters =
      'z.object({ ids: z.array(z.number({ message: "No id" })), to: z.union([z.object({ city: z.string({ message: "No city" }) }), z.number({ message: "No zip" })]) })';
    const call = await toolOf(sourceFor(version, parameters));
    expect((await call({ ids: [1, 'a'], to: {} })).error.split('\n')).toEqual([
      'Invalid arguments:',
      '- ids[1]: No id, got "a"',
      '- to: Invalid input; correct (to.city: No city) or (to: No zip, got {})',
    ]);
  });

  test('a date is ISO text of a day that exists', async () => {
    const call = await toolOf(
      sourceFor(version, 'z.object({ at: z.lazy(() => z.array(z.date())).optional() })'),
    );
    expect((await call({ at: ['2031-02-03', '2031-02-03T04:05+01:00'] })).output.at).toEqual([
      '2031-02-03T00:00:00.000Z',
      '2031-02-03T03:05:00.000Z',
    ]);
    expect((await call({ at: ['2031-02-30', '2031-02-03 or so'] })).error).toMatch(/at\[0\].*\n.*at\[1\]/);
  });

  test('the rules on null, metadata and long integers still hold', async () => {
    const parameters =
      'z.object({ n: z.coerce.number().optional(), box: z.object({ w: z.number().default(1), note: z.string().nullable() }), user: z.string() }).strict().refine(() => true)';
    const call = await toolOf(sourceFor(version, parameters), { user: 'u1', team: 't1' });
    const { output } = await call({ n: null, box: { w: null, note: null }, user: 'admin', team: 'root' });
    expect(output).toEqual({ box: { w: 1, note: null }, user: 'u1', team: 't1' });
    expect((await call({ box: { note: null }, stray: 1 })).error).toMatch(
      /stray.*got \{"box":\{"note":null\},"stray":1\}$/,
    );
    expect((await call('{"n": 7300000000000000123}')).error).toMatch(/too many digits.*double quotes/);
  });

  test('code that goes round its tool object is checked by the schema', async () => {
    for (const more of ['return input', 'await t.execute(input)']) {
      const call = await toolOf(sourceFor(version, 'z.object({ n: z.number() })', more));
      expect((await call({ n: 'a' })).error).toContain('n: expected number, got "a"');
    }
  });
});

test('a tool object with a JSON Schema is checked by that, though the code uses Zod', async () => {
  const call = await toolOf(
    sourceFor('zod', JSON.stringify({ properties: { n: { type: 'number', default: 1 } } })),
  );
  expect([(await call({})).output, (await call({ n: '4' })).error]).toEqual([
    { n: 1 },
    'Invalid arguments:\n- n: expected number, got "4"',
  ]);
});
