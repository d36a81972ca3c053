import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';
import { DEFAULT_PORT } from './src/call/network/bridge-protocol.ts';
import { bundleAsText } from './src/node/build/bundle-as-text.ts';
import { contentSecurityPolicy } from './src/node/build/content-security-policy.ts';
import { firstPaintBudget } from './src/node/build/first-paint-budget.ts';
import { offlineSite } from './src/node/build/offline-site.ts';
import { pythonSnapshot } from './src/node/build/python-snapshot/plugin.ts';
import { serverRunners } from './src/node/build/server-runners.ts';
import { noteLibraries, thirdPartyNotices } from './src/node/build/third-party-notices.ts';
import { toolFileSchema } from './src/node/build/tool-file-schema.ts';

/** Their stand-ins must not reach other tests. */
const TESTS_WITH_MOCKS = ['test/unit/import-data.test.ts'];

/** Generous, so that a busy machine makes tests slow and never wrong. */
const TEST_TIMEOUT_MS = 60_000;

export default defineConfig({
  base: './',
  publicDir: 'static',
  plugins: [
    svelte(),
    bundleAsText(),
    serverRunners(),
    pythonSnapshot(),
    contentSecurityPolicy(),
    toolFileSchema(),
    noteLibraries,
    thirdPartyNotices(),
    offlineSite(),
    firstPaintBudget(150_000),
  ],
  worker: { format: 'es', plugins: () => [noteLibraries] },
  build: {
    target: 'es2023',
    // The page has one script, and so no link for this to act on.
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 1500,
    // It would gzip 80 MB. The one size that matters is held by `firstPaintBudget`.
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  // Found late, these would make the dev server reload the page in the middle of a run.
  optimizeDeps: { entries: ['index.html', 'src/**/*.worker.ts'], exclude: ['pyodide'] },
  // A port of its own, where no service worker answers with a built app and no half-made migration meets real tools.
  server: { port: DEFAULT_PORT + 1, strictPort: true },
  preview: { port: DEFAULT_PORT, strictPort: true },
  test: {
    testTimeout: TEST_TIMEOUT_MS,
    // Loading the modules anew for every file would double the time.
    projects: [
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['test/unit/**/*.test.ts'],
          exclude: TESTS_WITH_MOCKS,
          isolate: false,
        },
      },
      // With Svelte's reactivity as it is in a browser.
      {
        extends: true,
        resolve: { conditions: ['browser'] },
        test: { name: 'app', include: ['test/app/*.test.ts'], environment: 'jsdom', isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: TESTS_WITH_MOCKS } },
      // Optimising Pyodide would take longer than these tests do.
      {
        test: {
          name: 'python',
          include: ['test/python/*.test.ts'],
          execArgv: ['--liftoff-only'],
          testTimeout: TEST_TIMEOUT_MS,
        },
      },
    ],
  },
});
