import { isBuiltin } from 'node:module';
import type { Plugin } from 'vite';

const PREFIX = '\0shared-node-module:';
const GUEST_LIBRARIES = /^.*\/sandbox\/javascript\/library\//;

/**
 * In a library of the guest, an import of one of Node's modules gives the one that tools get, so that `instanceof`
 * holds across bundles. A path such as `buffer/index.js` still reaches the package of that name. Other entries get no
 * plugin.
 */
export function sharedNodeModules(entry: string): Plugin | undefined {
  const [folder] = GUEST_LIBRARIES.exec(entry) ?? [];
  if (!folder) return undefined;
  return {
    name: 'shared-node-modules',
    enforce: 'pre',
    resolveId(specifier) {
      // Packages write `process/` to ask for the stand-in from npm.
      const name = specifier.replace(/^node:|\/$/g, '');
      return isBuiltin(name) ? `${PREFIX}${name}.cjs` : null;
    },
    load(id) {
      if (!id.startsWith(PREFIX)) return null;
      const name = id.slice(PREFIX.length, -'.cjs'.length);
      return `module.exports = require(${JSON.stringify(`${folder}module-of.ts`)}).moduleOf('${name}');`;
    },
  };
}
