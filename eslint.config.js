import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import typescript from 'typescript';
import ts from 'typescript-eslint';

const SOURCE = join(import.meta.dirname, 'src');

const BASE = ['schema', 'tool', 'text'];
const ENGINE = [...BASE, 'source', 'runtime', 'sandbox', 'call', 'formats', 'agent'];
const APP = [...ENGINE, 'storage', 'app'];

/** What each folder of src/ may import. `types` is for folders from which it may import types only. */
const LAYERS = {
  schema: { values: [] },
  tool: { values: ['schema'] },
  text: { values: ['schema', 'tool'] },
  source: { values: BASE },
  runtime: { values: ['schema'], types: ['tool'] },
  sandbox: { values: [...BASE, 'runtime'] },
  call: { values: [...BASE, 'source', 'runtime', 'sandbox'] },
  formats: { values: [...BASE, 'source', 'runtime'] },
  // An exported server asks for the packages that the page would fetch.
  'formats/servers': { values: [...BASE, 'source', 'runtime', 'formats', 'call'] },
  agent: { values: [...BASE, 'call', 'formats'], types: ['runtime', 'sandbox'] },
  storage: { values: BASE, types: ENGINE },
  app: { values: APP },
  'ui/common': { values: APP },
  // A feature reaches another only through app/.
  features: { values: [...APP, 'ui/common'] },
  'ui/shell': { values: [...APP, 'ui/common', 'features'] },
  server: { values: [...BASE, 'source', 'runtime', 'sandbox', 'call', 'formats'], runsInNode: true },
  node: { values: BASE, types: ['formats'], runsInNode: true },
};

/** `part` tells the features apart. */
function placeOf(file) {
  const [top, inner] = relative(SOURCE, file).split(sep);
  const layer = `${top}/${inner}` in LAYERS ? `${top}/${inner}` : top;
  return { top, layer, part: top === 'features' ? `${top}/${inner}` : layer };
}

/** ESLint's own no-restricted-imports does not see a dynamic import(). */
function onEachImport(check) {
  const kinds = ['ImportDeclaration', 'ImportExpression', 'ExportNamedDeclaration', 'ExportAllDeclaration'];
  return { [kinds.join()]: (node) => node.source && check(node, node.source.value) };
}

const layers = {
  create(context) {
    const own = placeOf(context.filename);
    return onEachImport((node, path) => {
      if (typeof path !== 'string') return context.report({ node, message: 'Import a fixed path.' });
      if (!(own.layer in LAYERS)) return;
      const { values, types = [], runsInNode } = LAYERS[own.layer];
      if (path.startsWith('node:') && !runsInNode)
        context.report({ node, message: 'Only node/ and server/ run in Node.' });
      if (!path.startsWith('.')) return;

      const target = placeOf(join(dirname(context.filename), path));
      const isAmong = (folders) => folders.includes(target.layer) || folders.includes(target.top);
      const isTypeOnly = (node.importKind ?? node.exportKind) === 'type';
      const isInside = target.part === own.part || target.layer.startsWith(`${own.part}/`);
      if (isInside || isAmong(values) || (isTypeOnly && isAmong(types))) return;
      const what = isAmong(types) ? 'values ' : '';
      context.report({ node, message: `${own.part}/ may not import ${what}from ${target.part}/.` });
    });
  },
};

const importsByFile = new Map();

function importsOf(file) {
  const changedAt = /\.(ts|svelte)$/.test(file) && statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (!changedAt) return [];
  if (importsByFile.get(file)?.changedAt !== changedAt) {
    const paths = typescript
      .preProcessFile(readFileSync(file, 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => join(dirname(file), fileName));
    importsByFile.set(file, { changedAt, paths });
  }
  return importsByFile.get(file).paths;
}

/** The usual plugin's no-cycle passes over imports of types. A component may show itself. */
const noCycle = {
  create: (context) =>
    onEachImport((node, path) => {
      if (typeof path !== 'string' || !path.startsWith('.')) return;
      const first = join(dirname(context.filename), path);
      // A map's iterator also visits what is added on the way.
      const chains = new Map([[first, [first]]]);
      for (const [file, chain] of chains)
        for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
      const cycle = chains.get(context.filename)?.map((file) => relative(SOURCE, file));
      if (cycle?.length > 1) context.report({ node, message: `Import cycle: ${cycle.join(' > ')}.` });
    }),
};

/** Oxlint runs these rules, which need types, in a tenth of the time. One that it lacks stays here. */
const RUN_BY_OXLINT = Object.keys(
  JSON.parse(readFileSync(join(import.meta.dirname, '.oxlintrc.json'), 'utf8')).rules,
).map((name) => name.replace('typescript/', '@typescript-eslint/'));

export default defineConfig(
  globalIgnores(['bin', 'dist', '.cache']),
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  svelte.configs.recommended,
  {
    languageOptions: {
      globals: globals.browser,
      parserOptions: {
        project: 'tsconfig.eslint.json',
        tsconfigRootDir: import.meta.dirname,
        parser: ts.parser,
      },
    },
    plugins: { toolwright: { rules: { layers, 'no-cycle': noCycle } } },
    rules: {
      'toolwright/layers': 'error',
      'toolwright/no-cycle': 'error',
      eqeqeq: 'error',
      'no-alert': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-meaningless-void-operator': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      // Most maps and sets here are built once and never changed.
      'svelte/prefer-svelte-reactivity': 'off',
    },
  },
  { rules: Object.fromEntries(RUN_BY_OXLINT.map((name) => [name, 'off'])) },
  {
    // ESLint cannot see the types that cross between components; svelte-check does.
    files: ['**/*.svelte'],
    extends: [ts.configs.disableTypeChecked],
  },
  {
    // The type checker covers the source alone.
    files: [
      'test/**',
      '*.js',
      'src/node/build/prepare.js',
      'src/tool/examples/code/**',
      'src/formats/**/*.js',
    ],
    extends: [ts.configs.disableTypeChecked],
    languageOptions: { globals: globals.node },
    rules: { '@typescript-eslint/explicit-function-return-type': 'off' },
  },
  {
    files: ['src/tool/examples/code/**'],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { varsIgnorePattern: '^main$' }] },
  },
);
