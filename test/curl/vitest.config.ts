import { defineConfig } from 'vitest/config';

export default defineConfig({ test: { include: ['test/curl/*.test.ts'], testTimeout: 60_000 } });
