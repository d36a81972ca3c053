import { tagClasses } from '../common.ts';

export interface KeyFacts {
  type: KeyType;
  extractable: boolean;
  algorithm: { name: string; hash?: { name: string }; length?: number };
  usages: string[];
}

/** A secret key's own bytes, a private key in PKCS #8, or a public key in SPKI. */
const materials = new WeakMap<object, Uint8Array>();

export class CryptoKey implements KeyFacts {
  readonly type: KeyFacts['type'];
  readonly extractable: boolean;
  readonly algorithm: KeyFacts['algorithm'];
  readonly usages: string[];

  constructor({ type, extractable, algorithm, usages }: KeyFacts, material: Uint8Array) {
    this.type = type;
    this.extractable = extractable;
    this.algorithm = algorithm;
    this.usages = usages;
    materials.set(this, material);
  }
}
tagClasses({ CryptoKey });

export function materialOf(key: CryptoKey): Uint8Array {
  const material = materials.get(key);
  if (!material) throw new TypeError('The key is not of type CryptoKey.');
  return material;
}
