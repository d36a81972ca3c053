import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';

/** Prints the gzipped size of the script that the page needs before it paints, and fails the build past `limit`. */
export function firstPaintBudget(limit: number): Plugin {
  return {
    name: 'first-paint-budget',
    apply: 'build',
    writeBundle(_options, files) {
      const chunks = Object.values(files).filter((file) => file.type === 'chunk');
      const needed = new Set(chunks.filter((chunk) => chunk.isEntry));
      let bytes = 0;
      // A set's iterator also visits what is added on the way.
      for (const { code, imports } of needed) {
        bytes += gzipSync(code).length;
        for (const chunk of chunks) if (imports.includes(chunk.fileName)) needed.add(chunk);
      }
      const report = `Script before first paint: ${(bytes / 1000).toFixed(1)} kB gzipped (limit ${limit / 1000} kB)`;
      if (bytes > limit) this.error(report);
      this.info(report);
    },
  };
}
