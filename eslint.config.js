import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import { dirname, join, relative, sep } from 'node:path';
import ts from 'typescript-eslint';

const SOURCE = join(import.meta.dirname, 'src');

/** What each folder of src/ may import. `types` is for folders from which it may import types only. */
const LAYERS = {
  tool: { values: [] },
  source: { values: ['tool'] },
  runtime: { values: [], types: ['tool'] },
  sandbox: { values: ['tool', 'runtime'] },
  call: { values: ['tool', 'source', 'runtime', 'sandbox'] },
  formats: { values: ['tool', 'source', 'runtime'] },
  agent: { values: ['tool', 'call', 'formats'], types: ['runtime', 'sandbox'] },
  storage: { values: ['tool'], types: ['source', 'runtime', 'sandbox', 'call', 'formats', 'agent'] },
  workspace: { values: ['tool', 'source', 'runtime', 'sandbox', 'call', 'formats', 'agent', 'storage'] },
  ui: {
    values: ['workspace', 'tool', 'source'],
    types: ['runtime', 'sandbox', 'call', 'formats', 'agent', 'storage'],
  },
  // An exported server asks for the packages that the page would fetch.
  'formats/servers': { values: ['tool', 'source', 'runtime', 'formats', 'call'] },
  node: { values: ['tool'], types: ['formats'] },
  // An exported server makes its calls with the page's own code.
  'node/server': { values: ['tool', 'source', 'runtime', 'sandbox', 'call', 'formats'] },
};

const foldersOf = (file) => relative(SOURCE, file).split(sep);

/** ESLint's own no-restricted-imports does not see a dynamic import(). */
const layers = {
  create(context) {
    const [own, inner] = foldersOf(context.filename);
    function check(node) {
      const path = node.source?.value;
      if (node.source && typeof path !== 'string') context.report({ node, message: 'Import a fixed path.' });
      if (typeof path !== 'string' || !(own in LAYERS)) return;
      if (path.startsWith('node:') && own !== 'node')
        context.report({ node, message: 'Only node/ runs in Node.' });
      if (!path.startsWith('.')) return;

      const [target] = foldersOf(join(dirname(context.filename), path));
      const { values, types = [] } = LAYERS[`${own}/${inner}`] ?? LAYERS[own];
      const isTypeOnly = (node.importKind ?? node.exportKind) === 'type';
      if (target === own || values.includes(target) || (isTypeOnly && types.includes(target))) return;
      context.report({
        node,
        message: `${own}/ may not import ${types.includes(target) ? 'values ' : ''}from ${target}/.`,
      });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

export default defineConfig(
  globalIgnores(['bin', 'dist', '.cache']),
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  svelte.configs.recommended,
  {
    languageOptions: {
      globals: globals.browser,
      parserOptions: { project: true, parser: ts.parser },
    },
    plugins: { toolwright: { rules: { layers } } },
    rules: {
      'toolwright/layers': 'error',
      eqeqeq: 'error',
      'no-alert': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-meaningless-void-operator': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // Most maps and sets here are built once and never changed.
      'svelte/prefer-svelte-reactivity': 'off',
    },
  },
  {
    // ESLint cannot see the types that cross between components; svelte-check does.
    files: ['**/*.svelte'],
    extends: [ts.configs.disableTypeChecked],
  },
  {
    // The type checker covers the source alone.
    files: ['test/**', '*.js', 'src/node/prepare.js', 'src/tool/examples/code/**', 'src/formats/**/*.js'],
    extends: [ts.configs.disableTypeChecked],
    languageOptions: { globals: globals.node },
    rules: { '@typescript-eslint/explicit-function-return-type': 'off' },
  },
  {
    files: ['src/tool/examples/code/**'],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { varsIgnorePattern: '^main$' }] },
  },
);
