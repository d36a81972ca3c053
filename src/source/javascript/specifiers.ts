// What an import that is not relative names: a module of Node, one that the sandbox has, or an npm package.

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

/** `packages` are the tool's own. */
export function isFromNpm(specifier: string, packages: string[] = []): boolean {
  const name = packageNameOf(specifier);
  if (name === undefined || specifier.includes(':') || isNodeModule(specifier)) return false;
  return !isInSandbox(specifier) || packages.some((line) => `${line.trim()}@`.startsWith(`${name}@`));
}
