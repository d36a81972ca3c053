import { coded, defineLazily } from '../guest/define.ts';
import { inspect, unavailable } from './core.ts';

/** The method by which an object says how `console.log` shows it. */
export const INSPECT = Symbol.for('nodejs.util.inspect.custom');

export const shownAs = (name: string, content: unknown): string => `${name} ${inspect(content)}`;

/** Gives each class its `Symbol.toStringTag`, by which libraries tell them apart. */
export function tagClasses(classes: Record<string, { prototype: object }>): void {
  for (const [value, { prototype }] of Object.entries(classes))
    Object.defineProperty(prototype, Symbol.toStringTag, { value, configurable: true });
}

/** Any value as the web's APIs take text. */
export const toText = (value: unknown): string => String(value).toWellFormed();

export const isBinary = (data: unknown): data is ArrayBuffer | ArrayBufferView =>
  data instanceof ArrayBuffer || ArrayBuffer.isView(data);

/** A view, not a copy. */
export function bytesOf(data: unknown, name = 'data'): Uint8Array {
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw coded(
    new TypeError(
      `The "${name}" argument must be an ArrayBuffer, a Buffer or a typed array. Received ${inspect(data)}`,
    ),
    'ERR_INVALID_ARG_TYPE',
  );
}

export function concat(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** A promise of what `work` gives, which is rejected if it throws. */
export const promised = <Value>(work: () => Value | Promise<Value>): Promise<Value> =>
  new Promise((resolve) => resolve(work()));

/** Stand-ins for the functions of Node that a tool lacks, each of which says so when it is called. */
export function missing(owner: string, names: string, instead: string): object {
  const standIn = (name: string) =>
    function (): never {
      throw unavailable(`${owner}.${name}`, instead);
    };
  return Object.fromEntries(names.split(' ').map((name) => [name, standIn(name)]));
}

/** Adds globals to a module, without loading their libraries before they are used. */
export function lendGlobals<Module extends object>(module: Module, names: string): Module {
  for (const name of names.split(' ')) defineLazily(module, name, () => Reflect.get(globalThis, name));
  return module;
}
