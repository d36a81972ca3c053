// The guest's side of web-crypto.ts.
import { isObject } from '../../../../schema/json.ts';
import type { CryptoCall, SentKey } from '../../web-crypto.ts';
import { bytesOf, isBinary } from '../common.ts';
import { callCrypto, native } from '../core.ts';
import { CryptoKey, materialOf, type KeyFacts } from './crypto-key.ts';

export function inBrowser(method: CryptoCall['method'], ...values: unknown[]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    callCrypto({ method, values: values.map(toSend) }, (answer) => {
      if ('value' in answer) return resolve(received(answer.value, (bytes) => bytes.buffer));
      const { name, message } = answer.error;
      reject(name === 'TypeError' ? new TypeError(message) : new DOMException(message, name));
    });
  });
}

function toSend(value: unknown): unknown {
  if (isBinary(value)) return { $bytes: native('toBase64', bytesOf(value)) };
  if (!(value instanceof CryptoKey)) return isObject(value) ? mapEntries(value, toSend) : value;
  return { $key: { ...mapEntries(value, toSend), material: native('toBase64', materialOf(value)) } };
}

/** A result is an `ArrayBuffer`, and the exponent in a key's algorithm a `Uint8Array`. */
function received(value: unknown, asBytes: (bytes: Uint8Array) => unknown): unknown {
  if (!isObject(value)) return value;
  if (typeof value.$bytes === 'string') return asBytes(native('fromBase64', value.$bytes));
  if (!isObject(value.$key)) return mapEntries(value, (inner) => received(inner, asBytes));
  const { material, ...facts } = value.$key as unknown as SentKey;
  return new CryptoKey(received(facts, (bytes) => bytes) as KeyFacts, native('fromBase64', material));
}

function mapEntries(object: object, change: (value: unknown) => unknown): object {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}
