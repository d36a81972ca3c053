import { expect, test } from 'vitest';
import { validatorOn } from '../../src/sandbox/validator/checks.ts';
import { js } from '../support/tools.ts';

const { validateArguments } = validatorOn({ request: async () => ({ status: 'timeout', elapsedMs: 1000 }) });

test.each([
  [{ type: 'string', pattern: '^(a+)+$' }, 'A "pattern" in the schema'],
  [{ type: 'array', uniqueItems: true }, 'The "uniqueItems" in the schema'],
  [{ uniqueItems: true, items: { pattern: 'a' } }, 'A "pattern" or "uniqueItems" in the schema'],
  [{ type: 'array', uniqueItems: false }, 'The schema'],
])('a check of %j that times out blames only what the schema has', async (input, cause) => {
  const { error } = await validateArguments(js('return 1', { input }), '{}', { timeoutMs: 1000 });
  expect(error.message).toBe(
    `Checking was stopped after 1000 ms. ${cause} is probably too slow for these values.`,
  );
});
