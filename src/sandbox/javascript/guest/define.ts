/** Like `Object.assign`, but the properties are not enumerable, as those of built-ins are not. */
export function defineMethods(target: object, methods: object): void {
  for (const [name, value] of Object.entries(methods) as [string, unknown][])
    Object.defineProperty(target, name, { value, writable: true, configurable: true, enumerable: false });
}

/** A property that is made when it is first read, and can be assigned like any other. */
export function defineLazily(target: object, name: string, make: () => unknown): void {
  const set = (value: unknown): void => defineMethods(target, { [name]: value });
  Object.defineProperty(target, name, {
    configurable: true,
    set,
    get() {
      const value = make();
      set(value);
      return value;
    },
  });
}

/** An error with the `code` that Node gives it. */
export const coded = (error: Error, code: string): Error => Object.assign(error, { code });
