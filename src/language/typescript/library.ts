// The declarations of what every tool has: the language, the parts of Node, and the built-in packages.
import { MODULES } from '../../sandbox/javascript/library-names.ts';
import environment from './environment.d.ts.txt?raw';
import toolFactory from './tool-factory.d.ts.txt?raw';

const texts = import.meta.glob<string>(
  [
    '/node_modules/typescript/lib/lib.{es5,es20*,esnext.array,decorators*}.d.ts',
    '/node_modules/@types/node/{*,*/*}.d.ts',
    '/node_modules/undici-types/*.d.ts',
    '/node_modules/zod/{index,v3/**/*,v4/index,v4/{classic,core}/*,v4/locales/index}.d.cts',
    '/node_modules/axios/index.d.ts',
    '!**/*.full.d.ts',
    '!**/node/ts5*/*',
    '!**/node/{child_process,cluster,dgram,dns,http*,inspector*,net,readline,repl,test,tls,v8,vm}.d.ts',
  ],
  { query: '?raw', import: 'default', eager: true, exhaustive: true },
);

export const LIBRARY_FOLDER = '/node_modules/typescript/lib';
export const LIBRARY_ROOTS = ['/node_modules/@types/node/index.d.ts', '/environment.d.ts'];

/** These define tools, and their stand-ins have little else. */
export const STAND_INS = ['@kikoyu/core', '@mastra/core/tools', '@openai/agents', 'ai'];

const PROVIDED = new Set(Object.values(MODULES).flatMap((names) => names.split(' ')));
const NODE_FILE = /^\/node_modules\/@types\/node\/(.*)\.d\.ts$/;

/** The file for `util` also has `util/types`. Others hold no module. */
function isOfTools(path: string): boolean {
  const [, name] = NODE_FILE.exec(path) ?? [];
  return (
    name === undefined || PROVIDED.has(name) || /^(index|globals|buffer\.|web-|compatibility)/.test(name)
  );
}

export function readLibrary(): Map<string, string> {
  const files = new Map(Object.entries(texts).filter(([path]) => isOfTools(path)));
  // As in a browser, where a response's JSON is `any`.
  const fetchPath = '/node_modules/undici-types/fetch.d.ts';
  files.set(fetchPath, texts[fetchPath]?.replaceAll('Promise<unknown>', 'Promise<any>') ?? '');
  files.set('/environment.d.ts', environment);
  for (const name of STAND_INS) files.set(`/node_modules/${name}/index.d.ts`, toolFactory);
  return files;
}

/** Zod's own manifest also lists builds that tools lack. */
export function zodPaths(isZod3: boolean): Record<string, string[]> {
  const at = (folder: string): string[] => [`/node_modules/zod/${folder}index.d.cts`];
  return {
    zod: at(isZod3 ? 'v3/' : ''),
    'zod/v3': at('v3/'),
    'zod/v4': at('v4/'),
    'zod/v4/core': at('v4/core/'),
  };
}
