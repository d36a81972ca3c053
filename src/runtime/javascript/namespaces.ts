// What `import` sees of a module.

export type Namespace = Record<string, unknown>;

/** An ES module's, with a getter for each export. */
export function createNamespace(): Namespace {
  // `require` gives it too, and compiled CommonJS looks for this mark.
  return Object.create(null, {
    __esModule: { value: true },
    [Symbol.toStringTag]: { value: 'Module' },
  }) as Namespace;
}

export function addExport(namespace: Namespace, name: string, get: () => unknown): void {
  if (!Object.hasOwn(namespace, name)) Object.defineProperty(namespace, name, { get, enumerable: true });
}

/** As `export *` does. */
export function addExportsOf(namespace: Namespace, other: Namespace): void {
  for (const name of Object.keys(other))
    if (name !== 'default') addExport(namespace, name, () => other[name]);
}

/**
 * Any other module's. Its default export is the module itself, unless it was compiled from an ES module that has one.
 * A built-in module that has a `default` always was.
 */
export function asNamespace(exports: unknown, isBuiltIn = false): Namespace {
  if (exports !== Object(exports)) return { default: exports };
  const module = exports as Record<string | symbol, unknown>;
  const hasDefault = (isBuiltIn || !!module.__esModule) && 'default' in module;
  if (hasDefault) return module;
  // A copy would cost a large package's many exports in every run.
  const has = (name: string | symbol): boolean => name === 'default' || (name !== 'then' && name in module);
  const get = (name: string | symbol): unknown =>
    name === 'default' ? module : has(name) ? module[name] : undefined;
  return new Proxy<Namespace>(
    {},
    {
      get: (_, name) => get(name),
      has: (_, name) => has(name),
      ownKeys: () => Object.keys(module),
      getOwnPropertyDescriptor: (_, name) =>
        has(name) ? { get: () => get(name), enumerable: true, configurable: true } : undefined,
    },
  );
}
