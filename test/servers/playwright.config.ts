import { defineConfig } from '@playwright/test';
import { baseConfig } from '../support/base-config.ts';
import { inFewProcesses } from '../support/browser.ts';

export default defineConfig(baseConfig, {
  testDir: '.',
  outputDir: '../../.cache/server-tests',
  // Each failure starts a new browser and server, so a fault that breaks every call would take very long to report.
  maxFailures: 5,
  use: { launchOptions: inFewProcesses },
  globalSetup: './export-and-install.ts',
  // The slower first, so that both workers end together.
  projects: ['python', 'node'].map((kind) => ({ name: kind, grep: new RegExp(`@${kind}`), use: { kind } })),
});
