import type { JsonObject } from '../../../schema/types.ts';

/**
 * The one `env` of an engine, which each run fills. A package that kept it while it loaded so sees each run's values.
 * `onRead` hears of a read that could tell a run's variables from none, where runs have variables of these `names`.
 */
export function watchedEnv(names: string[], onRead: () => void): JsonObject {
  const watch = (name?: string | symbol): void => {
    if (name === undefined ? names.length > 0 : names.includes(name as string)) onRead();
  };
  return new Proxy<JsonObject>(
    {},
    {
      get: (values, name) => (watch(name), Reflect.get(values, name) as unknown),
      has: (values, name) => (watch(name), Reflect.has(values, name)),
      getOwnPropertyDescriptor: (values, name) => (
        watch(name),
        Reflect.getOwnPropertyDescriptor(values, name)
      ),
      ownKeys: (values) => (watch(), Reflect.ownKeys(values)),
    },
  );
}
