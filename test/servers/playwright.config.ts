import { defineConfig } from '@playwright/test';
import tests from '../playwright.config.ts';

export default defineConfig(tests, {
  testDir: '.',
  outputDir: '../../.cache/server-tests',
  globalSetup: './export-and-install.ts',
  // The slower first, so that both workers end together.
  projects: ['python', 'node'].map((kind) => ({ name: kind, grep: new RegExp(`@${kind}`), use: { kind } })),
});
