import assert from 'assert/build/assert.js';
import comparisons from 'assert/build/internal/util/comparisons.js';
import { missing } from './common.ts';
import { isDeepEqual } from './node/deep-equal.ts';

// The package's own comparisons take any two URLs for equal.
Object.assign(comparisons, {
  isDeepEqual: (a: unknown, b: unknown) => isDeepEqual(a, b, false),
  isDeepStrictEqual: (a: unknown, b: unknown) => isDeepEqual(a, b, true),
});

for (const form of [assert, assert.strict])
  Object.assign(form, missing('assert', 'partialDeepStrictEqual CallTracker', 'Use deepStrictEqual.'));

export const modules = { assert, 'assert/strict': assert.strict };
