import { defineConfig } from '@playwright/test';
import tests from '../playwright.config.ts';

export default defineConfig(tests, {
  testDir: '.',
  outputDir: '../../.cache/install-tests',
  globalSetup: [],
  fullyParallel: true,
  timeout: 480_000,
});
