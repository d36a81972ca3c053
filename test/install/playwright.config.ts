import { defineConfig } from '@playwright/test';
import { baseConfig } from '../support/base-config.ts';

export default defineConfig(baseConfig, {
  testDir: '.',
  outputDir: '../../.cache/install-tests',
  fullyParallel: true,
  timeout: 480_000,
});
