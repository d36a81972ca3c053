import { expect, test } from 'vitest';
import { isSharedOrigin } from '../../src/storage/shared-origin.ts';

test.each([
  ['https://name.github.io/toolwright/', true],
  ['https://group.gitlab.io/', true],
  ['https://s3.eu-west-1.amazonaws.com/bucket/', true],
  ['https://example.edu/~name/toolwright/', true],
  ['https://bucket.s3.amazonaws.com/', false],
  ['https://github.io.example.com/', false],
  ['http://localhost:5173/', false],
])('%s shares its origin: %s', (url, isShared) => {
  expect(isSharedOrigin(new URL(url))).toBe(isShared);
});
