import { defineConfig } from '@playwright/test';
import tests from '../playwright.config.ts';

export default defineConfig(tests, {
  testDir: '.',
  outputDir: '../../.cache/server-tests',
  globalSetup: './export-and-install.ts',
  projects: ['node', 'python'].map((kind) => ({ name: kind, grep: new RegExp(`@${kind}`), use: { kind } })),
});
