import type { StringDecoder } from 'node:string_decoder';
import { coded } from '../../guest/define.ts';
import { concat, missing } from '../common.ts';
import { native, unavailable } from '../core.ts';
import { moduleOf } from '../module-of.ts';
import { areEqual, toBytes } from './bytes.ts';
import { keyBytes } from './keys.ts';

type Direction = 'encrypt' | 'decrypt';
type Mode = 'cbc' | 'ctr' | 'gcm';

interface Options {
  authTagLength?: number;
}

const BLOCK = 16;
const TAG_LENGTHS = [4, 8, 12, 13, 14, 15, 16];
const NAMES = [128, 192, 256].flatMap((bits) => ['cbc', 'ctr', 'gcm'].map((mode) => `aes-${bits}-${mode}`));

const badState = (operation: string): Error =>
  coded(new Error(`Invalid state for operation ${operation}`), 'ERR_CRYPTO_INVALID_STATE');
const badTag = (length: number): Error =>
  coded(new TypeError(`Invalid authentication tag length: ${length}`), 'ERR_CRYPTO_INVALID_AUTH_TAG');

class Cipher {
  readonly #direction: Direction;
  readonly #mode: Mode;
  readonly #key: Uint8Array;
  readonly #tagLength?: number;
  #iv: Uint8Array;
  #isFinished = false;
  #decoder?: StringDecoder;
  // For CBC.
  #pads = true;
  #held: Uint8Array = new Uint8Array();
  // For CTR and GCM.
  #offset = 0;
  readonly #plain: Uint8Array[] = [];
  readonly #aad: Uint8Array[] = [];
  #tag?: Uint8Array;

  constructor(direction: Direction, name: string, key: unknown, iv: unknown, options?: Options) {
    const fullName = name.toLowerCase().replace(/^aes(\d+)$/, 'aes-$1-cbc');
    if (!NAMES.includes(fullName))
      throw unavailable(`The cipher ${name}`, 'There is AES in CBC, CTR and GCM mode.');
    const [, bits, mode] = fullName.split('-');
    this.#direction = direction;
    this.#mode = mode as Mode;
    this.#key = keyBytes(key);
    this.#iv = toBytes(iv ?? '');
    this.#tagLength = options?.authTagLength;
    if (mode === 'gcm' ? this.#iv.length === 0 : this.#iv.length !== BLOCK)
      throw coded(new TypeError('Invalid initialization vector'), 'ERR_CRYPTO_INVALID_IV');
    if (this.#key.length * 8 !== Number(bits))
      throw coded(new RangeError('Invalid key length'), 'ERR_CRYPTO_INVALID_KEYLEN');
    if (this.#tagLength !== undefined && !TAG_LENGTHS.includes(this.#tagLength))
      throw badTag(this.#tagLength);
  }

  update(data: unknown, inputEncoding?: BufferEncoding, outputEncoding?: string): Buffer | string {
    if (this.#isFinished) throw new Error('Trying to add data in unsupported state');
    const input = toBytes(data, Buffer.isEncoding(inputEncoding ?? '') ? inputEncoding : undefined);
    return this.#encoded(
      this.#mode === 'cbc' ? this.#chain(input) : this.#count(this.#mode, input),
      outputEncoding,
    );
  }

  final(outputEncoding?: string): Buffer | string {
    if (this.#isFinished) throw badState('final');
    this.#isFinished = true;
    if (this.#mode === 'gcm') this.#authenticate();
    return this.#encoded(this.#mode === 'cbc' ? this.#lastBlock() : new Uint8Array(), outputEncoding);
  }

  setAutoPadding(pads = true): this {
    this.#pads = pads;
    return this;
  }

  setAAD(data: unknown): this {
    if (this.#mode !== 'gcm' || this.#offset > 0 || this.#isFinished) throw badState('setAAD');
    this.#aad.push(toBytes(data));
    return this;
  }

  getAuthTag(): Buffer {
    if (this.#direction !== 'encrypt' || !this.#tag) throw badState('getAuthTag');
    return Buffer.from(this.#tag);
  }

  setAuthTag(data: unknown, encoding?: BufferEncoding): this {
    if (this.#mode !== 'gcm' || this.#direction !== 'decrypt' || this.#isFinished)
      throw badState('setAuthTag');
    const tag = toBytes(data, encoding);
    if (!TAG_LENGTHS.includes(tag.length) || tag.length !== (this.#tagLength ?? tag.length))
      throw badTag(tag.length);
    this.#tag = tag;
    return this;
  }

  #count(mode: 'ctr' | 'gcm', input: Uint8Array): Uint8Array {
    const output = native('aesCounter', mode, this.#key, this.#iv, this.#offset, input);
    this.#offset += input.length;
    if (mode === 'gcm') this.#plain.push(this.#direction === 'encrypt' ? input : output.slice());
    return output;
  }

  #authenticate(): void {
    const tag = native('aesGcmTag', this.#key, this.#iv, concat(this.#aad), concat(this.#plain));
    if (this.#direction === 'encrypt') this.#tag = tag.subarray(0, this.#tagLength);
    else if (!this.#tag || !areEqual(this.#tag, tag.subarray(0, this.#tag.length)))
      throw new Error('Unsupported state or unable to authenticate data');
  }

  #chain(input: Uint8Array): Uint8Array {
    const all = concat([this.#held, input]);
    // The last block may turn out to hold the padding.
    const keepsBlock = this.#direction === 'decrypt' && this.#pads && !this.#isFinished;
    const end = Math.max(all.length - (all.length % BLOCK || (keepsBlock ? BLOCK : 0)), 0);
    this.#held = all.slice(end);
    if (end === 0) return new Uint8Array();
    const output = native('aesCbc', this.#direction, this.#key, this.#iv, all.subarray(0, end));
    this.#iv = (this.#direction === 'encrypt' ? output : all).slice(end - BLOCK, end);
    return output;
  }

  #lastBlock(): Uint8Array {
    const room = BLOCK - this.#held.length;
    if (this.#pads && this.#direction === 'encrypt') return this.#chain(new Uint8Array(room).fill(room));
    if (this.#held.length !== (this.#pads ? BLOCK : 0))
      throw coded(new Error('wrong final block length'), 'ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH');
    const block = this.#chain(new Uint8Array());
    if (!this.#pads) return block;
    const padding = block.at(-1) ?? 0;
    if (padding === 0 || padding > BLOCK || block.subarray(-padding).some((byte) => byte !== padding))
      throw coded(new Error('bad decrypt'), 'ERR_OSSL_BAD_DECRYPT');
    return block.slice(0, -padding);
  }

  /** A character, or a group of base64, can straddle two pieces. */
  #encoded(bytes: Uint8Array, encoding?: string): Buffer | string {
    const buffer = Buffer.from(bytes.buffer);
    if (!encoding || encoding === 'buffer') return buffer;
    const module = moduleOf('string_decoder') as { StringDecoder: typeof StringDecoder };
    const isForUrl = encoding === 'base64url';
    this.#decoder ??= new module.StringDecoder(isForUrl ? 'base64' : (encoding as BufferEncoding));
    const text = this.#isFinished ? this.#decoder.end(buffer) : this.#decoder.write(buffer);
    return isForUrl ? Buffer.from(text, 'base64').toString(encoding) : text;
  }
}
Object.assign(Cipher.prototype, missing('Cipher', 'on pipe write end', 'Use update() and final().'));

const creating = (direction: Direction) => (name: string, key: unknown, iv: unknown, options?: Options) =>
  new Cipher(direction, name, key, iv, options);

export const ciphers = {
  createCipheriv: creating('encrypt'),
  createDecipheriv: creating('decrypt'),
  getCiphers: () => [...NAMES],
};
