// All that crosses between QuickJS and Python is JSON text.
declare function callPython(request: string): string;

const callbacks = new Map<number, (...values: never[]) => void>();
let lastId = 0;

/** Calls a method of `Host` in toolwright_server/host.py. */
export function python(method: string, ...values: unknown[]): unknown {
  const { value, error } = JSON.parse(callPython(JSON.stringify([method, values]))) as {
    value?: unknown;
    error?: string;
  };
  if (error !== undefined) throw new Error(error);
  return value;
}

/** Gives the number by which Python calls the function, until it is forgotten. */
export function callback(listener: (...values: never[]) => void): number {
  callbacks.set(++lastId, listener);
  return lastId;
}

export function forget(id: number): void {
  callbacks.delete(id);
}

export function heard(id: number, ...values: never[]): void {
  callbacks.get(id)?.(...values);
}
