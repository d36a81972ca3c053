// Only for Svelte, whose templates Oxlint cannot read. .oxlintrc.json has the rules for all other code.
import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import toolwright from './lint/import-rules.js';

export default defineConfig(
  svelte.configs.recommended,
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { globals: globals.browser, parserOptions: { parser: ts.parser } },
    // Most maps and sets here are built once and never changed.
    rules: { 'svelte/prefer-svelte-reactivity': 'off' },
  },
  {
    files: ['**/*.svelte'],
    extends: [
      js.configs.recommended,
      ...ts.configs.strict.map(({ plugins = {}, rules = {} }) => ({ plugins, rules })),
    ],
    plugins: { toolwright },
    rules: {
      'toolwright/layers': 'error',
      'toolwright/no-cycle': 'error',
      // Props that are bound must be declared with `let`, and the others with them.
      'prefer-const': 'off',
      eqeqeq: 'error',
      'no-alert': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
);
