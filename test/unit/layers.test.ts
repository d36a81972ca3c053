import { Linter } from 'eslint';
import { resolve } from 'node:path';
import ts from 'typescript-eslint';
import { expect, test } from 'vitest';
import toolwright from '../../lint/import-rules.js';

const config = {
  files: ['**/*.ts'],
  languageOptions: { parser: ts.parser },
  plugins: { toolwright },
  rules: { 'toolwright/layers': 'error' },
};

test.each([
  ['src/tool/a.ts', "import { x } from '../storage/b.ts';", 1],
  ['src/features/try-it/a.ts', "await import('../tests/b.ts');", 1],
  ['src/ui/common/a.ts', "import type { X } from '../../features/tests/b.ts';", 1],
  ['src/call/a.ts', "export * from '../app/b.ts';", 1],
  ['src/runtime/a.ts', "import { x } from '../tool/b.ts';", 1],
  ['src/storage/a.ts', "import { x } from 'node:fs';", 1],
  ['src/runtime/a.ts', "import type { X } from '../tool/b.ts';", 0],
  ['src/runtime/a.ts', "import { x } from '../schema/b.ts';", 0],
  ['src/features/try-it/a.ts', "import { x } from '../../app/b.ts';", 0],
])('in %s, %s gives %i layer errors', (filePath, code, count) => {
  const messages = new Linter().verify(code, config, resolve(filePath));
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(Array(count).fill('toolwright/layers'));
});
