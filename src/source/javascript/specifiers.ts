// What an import that is not relative names: a module of Node, one that the sandbox has, or an npm package.
import { AROUND_TOOLS, TOOL_FRAMEWORKS } from '../../schema/framework-modules.ts';
import { fileEntryOf } from '../../tool/entry.ts';
import type { Tool } from '../../tool/types.ts';
import { isZod3 } from '../entry-point.ts';

const OF_NODE = new Set(
  `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain
  events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl
  stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib`.split(/\s+/),
);

/** Naming one of their packages under Packages brings the real one instead. */
const OF_SANDBOX = new Set(
  `@kikoyu/core @mastra/core/tools @openai/agents ai axios node-fetch zod zod/v3 zod/v4
  zod-to-json-schema`.split(/\s+/),
);

/** Node's modules that need a socket, a process or a terminal. */
const LACKING =
  /^(node:)?(async_hooks|child_process|cluster|dgram|dns|https?|http2|inspector|net|readline|repl|sqlite|tls|v8|vm|worker_threads)(\/|$)/;

const PACKAGE_NAME = /^(?:@[\w~-][\w.~-]*\/)?[A-Za-z\d~-][\w.~-]*(?=\/|$)/;

export function isNodeModule(specifier: string): boolean {
  // With a final slash, as in `punycode/`, it is the package of that name.
  return (
    specifier.startsWith('node:') || (OF_NODE.has(specifier.split('/')[0] ?? '') && !specifier.endsWith('/'))
  );
}

export function isLacking(specifier: string): boolean {
  return LACKING.test(specifier);
}

export function isInSandbox(specifier: string): boolean {
  return OF_SANDBOX.has(specifier);
}

/** `lodash` for `lodash/fp`. Nothing for a path, a URL or an alias such as `@/lib`. */
export function packageNameOf(specifier: string): string | undefined {
  return specifier.startsWith('~/') ? undefined : PACKAGE_NAME.exec(specifier)?.[0];
}

export function isFromNpm(
  specifier: string,
  tool: Pick<Tool, 'source' | 'entry' | 'packages'> = {},
): boolean {
  const name = packageNameOf(specifier);
  if (name === undefined || specifier.includes(':') || isNodeModule(specifier)) return false;
  const isNamed = npmRanges(tool).some((line) => `${line.trim()}@`.startsWith(`${name}@`));
  if (!fileEntryOf(tool)) return isNamed || !isInSandbox(specifier);
  if (TOOL_FRAMEWORKS.javascript.test(specifier)) return false;
  return isNamed || !(isInSandbox(specifier) || AROUND_TOOLS.javascript.test(specifier));
}

/** Those of a tool's `packages` that have to be downloaded. */
export function npmRanges(tool: Pick<Tool, 'source' | 'entry' | 'packages'>): string[] {
  const { packages = [] } = tool;
  return fileEntryOf(tool) ? packages.filter((line) => !isZod3(line)) : packages;
}
