// Node's formatter reads these globals while it loads, and QuickJS has neither.
const PLACEHOLDERS = { Atomics: {}, URL: function URL(): void {} };

Object.assign(globalThis, PLACEHOLDERS);

export function removePlaceholders(): void {
  for (const name of Object.keys(PLACEHOLDERS)) Reflect.deleteProperty(globalThis, name);
}
