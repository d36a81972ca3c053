import { defineConfig } from 'vite';

// Node 20 runs no TypeScript, and no Node runs it inside node_modules.
export default defineConfig({
  publicDir: false,
  build: {
    ssr: 'src/node/cli/main.ts',
    outDir: 'bin',
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: 'toolwright.js', chunkFileNames: '[name]-[hash].js' } },
  },
});
