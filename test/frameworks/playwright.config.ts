import { defineConfig } from '@playwright/test';
import { baseConfig } from '../support/base-config.ts';

export default defineConfig(baseConfig, {
  testDir: '.',
  outputDir: '../../.cache/framework-tests',
  workers: 1,
});
