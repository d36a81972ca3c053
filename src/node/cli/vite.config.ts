import { readFileSync } from 'node:fs';
import { defineConfig } from 'vite';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: object };

// Node 20 runs no TypeScript, and no Node runs it inside node_modules.
export default defineConfig({
  publicDir: false,
  // What it shares with the page is not installed with it, and so is bundled.
  ssr: { noExternal: true, external: Object.keys(dependencies) },
  build: {
    ssr: 'src/node/cli/main.ts',
    outDir: 'bin',
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: 'toolwright.js', chunkFileNames: '[name]-[hash].js' } },
  },
});
