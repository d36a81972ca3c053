import { defineConfig } from '@playwright/test';
import { baseConfig } from '../support/base-config.ts';

export default defineConfig(baseConfig, {
  testDir: '.',
  outputDir: '../../.cache/package-tests',
  workers: 2,
  testMatch: 'popular.spec.ts',
});
