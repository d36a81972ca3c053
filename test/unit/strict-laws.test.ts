import { Validator } from '@cfworker/json-schema';
import { describe, expect, test } from 'vitest';
import { plainSchema } from '../../src/formats/providers/schema/plain.ts';
import { strictSchema } from '../../src/formats/providers/schema/strict.ts';
import { ANTHROPIC_STRICT, OPENAI_STRICT } from '../../src/formats/providers/schema/strict-rules.ts';
import { WRITABLE_FORMATS } from '../../src/formats/write.ts';
import { prepareArguments } from '../../src/runtime/arguments.ts';
import { CompiledSchema } from '../../src/runtime/schema/compiled-schema.ts';
import { anySchema, fc } from '../support/arbitraries.ts';
import { realisticSchema, valueFor } from '../support/schemas-and-values.ts';
import { expectAnthropicStrict, expectOpenAiStrict } from '../support/sdk-checks.ts';

const VALUES_PER_SCHEMA = 6;

function rewrite(schema, rules) {
  const losses = [];
  const report = (kind, text) => kind !== 'change' && losses.push(text);
  return { strict: strictSchema(plainSchema(schema, report), rules, report), losses };
}

const fits = (schema, value) => new Validator(structuredClone(schema), '2020-12').validate(value).valid;

/** Calls `check` with each schema, its strict form and a way to draw values. `check` gives how many it tried. */
function forStrictForms(rules, check) {
  let tried = 0;
  fc.assert(
    fc.property(realisticSchema, fc.infiniteStream(fc.noBias(fc.nat())), (schema, numbers) => {
      const { strict, losses } = rewrite(schema, rules);
      const pick = (list) => list[numbers.next().value % list.length];
      const valuesOf = (of) =>
        Array.from({ length: VALUES_PER_SCHEMA }, () => valueFor(of, pick)).filter((value) =>
          fits(of, value),
        );
      if (strict) tried += check({ schema, strict, losses, valuesOf });
    }),
  );
  expect(tried).toBeGreaterThan(200);
}

describe.each([
  ['OpenAI', OPENAI_STRICT, expectOpenAiStrict],
  ['Anthropic', ANTHROPIC_STRICT, expectAnthropicStrict],
])('a strict rewrite for %s', (_provider, rules, expectStrict) => {
  test("passes the provider's own check, or says why there is none", () => {
    fc.assert(
      fc.property(fc.oneof(realisticSchema, anySchema), (schema) => {
        const { strict, losses } = rewrite(schema, rules);
        if (strict) expectStrict(strict);
        else expect(losses.at(-1)).toMatch(/no strict form, since/);
      }),
      { numRuns: 1000 },
    );
  });

  test('that lists no loss lets the model send only what the tool takes', () => {
    forStrictForms(rules, ({ schema, strict, losses, valuesOf }) => {
      const values = losses.length > 0 ? [] : valuesOf(strict);
      const compiled = values.length > 0 ? new CompiledSchema(schema) : undefined;
      for (const value of values)
        expect(prepareArguments(compiled, value).error, JSON.stringify(value)).toBeUndefined();
      return values.length;
    });
  });
});

test('a strict rewrite keeps every call that uses only listed inputs', () => {
  // Without the nulls for inputs that are left out, a call is the same value on both sides.
  for (const rules of [ANTHROPIC_STRICT, { ...OPENAI_STRICT, requiresAll: false }]) {
    forStrictForms(rules, ({ schema, strict, valuesOf }) => {
      const values = valuesOf(schema);
      for (const value of values) expect(fits(strict, value), JSON.stringify(value)).toBe(true);
      return values.length;
    });
  }
});

test('no schema, however senseless, fails an export or is changed by one', () => {
  fc.assert(
    fc.property(anySchema, fc.boolean(), (inputSchema, batch) => {
      const tool = { formatVersion: 1, name: 'a', inputSchema, batch };
      const before = JSON.stringify(tool);
      for (const { review } of WRITABLE_FORMATS.values()) review?.([tool]);
      expect(JSON.stringify(tool)).toBe(before);
    }),
  );
});
