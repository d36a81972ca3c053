import { defineConfig } from '@playwright/test';
import tests from '../playwright.config.ts';
import { launchOptions } from '../support/browser.ts';

export default defineConfig(tests, {
  testDir: '.',
  testMatch: '*.bench.ts',
  outputDir: '../../.cache/bench',
  globalSetup: [],
  reporter: [['dot'], ['./figures-table.ts']],
  use: { launchOptions },
  workers: 1,
  timeout: 900_000,
});
