import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';
import { bundleAsText } from './src/node/bundle-as-text.ts';
import { contentSecurityPolicy } from './src/node/content-security-policy.ts';
import { firstPaintBudget } from './src/node/first-paint-budget.ts';
import { toolFileSchema } from './src/node/tool-file-schema.ts';

// The browser files tools under the address, so the port must not move between starts.
const address = { port: 4870, strictPort: true };

export default defineConfig({
  base: './',
  publicDir: 'static',
  plugins: [svelte(), bundleAsText(), contentSecurityPolicy(), toolFileSchema(), firstPaintBudget(150_000)],
  worker: { format: 'es' },
  build: {
    target: 'es2023',
    chunkSizeWarningLimit: 1500,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  // Found late, these would make the dev server reload the page in the middle of a run.
  optimizeDeps: { entries: ['index.html', 'src/**/*.worker.ts'], exclude: ['pyodide'] },
  server: address,
  preview: address,
  test: { include: ['test/unit/**/*.test.ts'], testTimeout: 60_000 },
});
