import { defineConfig } from '@playwright/test';
import { baseConfig } from './support/base-config.ts';
import { inFewProcesses } from './support/browser.ts';

const { serviceWorkers, viewport } = baseConfig.use;
// Without a graphics card, each frame of a spinner is drawn by the processor.
const options = { serviceWorkers, viewport, reducedMotion: 'reduce' };

export default defineConfig(baseConfig, {
  testDir: 'browser',
  outputDir: '../.cache/playwright',
  // One more than the cores of a small machine, since a test spends part of its time waiting.
  workers: 3,
  use: { ...options, reusedOptions: options, launchOptions: inFewProcesses },
});
