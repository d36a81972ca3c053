import { defineConfig } from '@playwright/test';
import { baseConfig } from '../support/base-config.ts';
import { launchOptions } from '../support/browser.ts';

export default defineConfig(baseConfig, {
  testDir: '.',
  testMatch: '*.bench.ts',
  outputDir: '../../.cache/bench',
  reporter: [['dot'], ['./figures-table.ts']],
  use: { launchOptions },
  workers: 1,
  timeout: 900_000,
});
