import { INSPECT, bytesOf, concat, isBinary, shownAs, tagClasses } from '../common.ts';
import { native } from '../core.ts';

/** A blob's own bytes, which must not be changed. */
export let contentOf: (blob: Blob) => Uint8Array;

export const textOf = (bytes: Uint8Array): string => native('toUtf8', bytes).replace(/^\uFEFF/, '');

export function streamOf(bytes: Uint8Array): ReadableStream<Uint8Array> {
  return new ReadableStream({
    start(controller) {
      if (bytes.length > 0) controller.enqueue(bytes.slice());
      controller.close();
    },
  });
}

function bytesOfPart(part: unknown): Uint8Array {
  if (part instanceof Blob) return contentOf(part);
  return isBinary(part) ? bytesOf(part) : native('fromUtf8', String(part));
}

export class Blob {
  readonly #bytes: Uint8Array<ArrayBuffer>;
  readonly #type: string;

  static {
    contentOf = (blob) => blob.#bytes;
  }

  constructor(parts: Iterable<unknown> = [], { type = '' }: BlobPropertyBag = {}) {
    if (typeof parts !== 'object') throw new TypeError('The "sources" argument must be a sequence.');
    this.#bytes = concat(Array.from(parts, bytesOfPart));
    this.#type = /^[ -~]*$/.test(type) ? type.toLowerCase() : '';
  }

  get size(): number {
    return this.#bytes.length;
  }

  get type(): string {
    return this.#type;
  }

  slice(start?: number, end?: number, type?: string): Blob {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }

  text(): Promise<string> {
    return Promise.resolve(textOf(this.#bytes));
  }

  bytes(): Promise<Uint8Array> {
    return Promise.resolve(this.#bytes.slice());
  }

  arrayBuffer(): Promise<ArrayBuffer> {
    return Promise.resolve(this.#bytes.slice().buffer);
  }

  stream(): ReadableStream<Uint8Array> {
    return streamOf(this.#bytes);
  }

  [INSPECT](): string {
    return shownAs(this.constructor.name, { size: this.size, type: this.type });
  }
}

export class File extends Blob {
  readonly #name: string;
  readonly #lastModified: number;

  constructor(parts: Iterable<unknown>, name: unknown, options: FilePropertyBag = {}) {
    super(parts, options);
    this.#name = String(name);
    this.#lastModified = options.lastModified ?? Date.now();
  }

  get name(): string {
    return this.#name;
  }

  get lastModified(): number {
    return this.#lastModified;
  }
}

tagClasses({ Blob, File });
