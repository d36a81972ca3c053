import { bytesOf, concat, isBinary, toText } from '../common.ts';
import { native } from '../core.ts';
import { Blob, contentOf, streamOf, textOf } from './blob.ts';
import { FormData, readForm, writeMultipart } from './form-data.ts';
import type { Headers } from './headers.ts';

/** Bytes stay bytes until code asks for a stream, which spares most runs the loading of streams. */
type Content = Uint8Array | ReadableStream<Uint8Array> | null;

const kindOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

function extract(given: unknown): { bytes: Content; type?: string } {
  if (given === undefined || given === null) return { bytes: null };
  if (isBinary(given)) return { bytes: bytesOf(given).slice() };
  if (given instanceof Blob) return { bytes: contentOf(given), type: given.type };
  if (given instanceof FormData) return writeMultipart(given);
  if (kindOf(given) === 'ReadableStream') return { bytes: given as Content };
  const type = kindOf(given) === 'URLSearchParams' ? 'application/x-www-form-urlencoded' : 'text/plain';
  return { bytes: native('fromUtf8', toText(given)), type: `${type};charset=UTF-8` };
}

/** The content for a clone, after which the original can still be read. */
export let copyContent: (body: Body) => Content;
export let hasContent: (body: Body) => boolean;

export abstract class Body {
  readonly #headers: Headers;
  #content: Content;
  #isUsed = false;

  static {
    hasContent = (body) => body.#content !== null;
    copyContent = (body) => {
      if (body.bodyUsed) throw new TypeError('Body has already been consumed.');
      if (body.#content === null || body.#content instanceof Uint8Array) return body.#content;
      const [kept, copy] = body.#content.tee();
      body.#content = kept;
      return copy;
    };
  }

  constructor(given: unknown, headers: Headers) {
    const { bytes, type } = extract(given);
    this.#content = bytes;
    this.#headers = headers;
    if (type && !headers.has('content-type')) headers.set('content-type', type);
  }

  get headers(): Headers {
    return this.#headers;
  }

  get body(): ReadableStream<Uint8Array> | null {
    if (this.#content instanceof Uint8Array)
      this.#content = streamOf(this.#isUsed ? new Uint8Array() : this.#content);
    return this.#content;
  }

  get bodyUsed(): boolean {
    // The polyfill keeps the standard's flag under this name.
    return this.#isUsed || (this.#content as { _disturbed?: boolean } | null)?._disturbed === true;
  }

  async bytes(): Promise<Uint8Array> {
    return (await this.#read()).slice();
  }

  async arrayBuffer(): Promise<ArrayBufferLike> {
    return (await this.bytes()).buffer;
  }

  async text(): Promise<string> {
    return textOf(await this.#read());
  }

  async json(): Promise<unknown> {
    const { stack } = new Error();
    const text = await this.text();
    try {
      return JSON.parse(text);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      // Most often an error page, which its start will show. More of it could hold a part of a secret, which would not be hidden.
      const message = text
        ? `The body is not valid JSON: ${JSON.stringify(text.slice(0, 10))}`
        : 'Unexpected end of JSON input';
      throw Object.assign(new SyntaxError(message), { stack });
    }
  }

  async blob(): Promise<Blob> {
    return new Blob([await this.#read()], { type: this.#headers.get('content-type')?.replace(/; +/g, ';') });
  }

  async formData(): Promise<FormData> {
    return readForm(await this.#read(), this.#headers.get('content-type') ?? '');
  }

  async #read(): Promise<Uint8Array> {
    if (this.bodyUsed) throw new TypeError('Body is unusable: Body has already been read');
    if (this.#content === null) return new Uint8Array();
    this.#isUsed = true;
    if (this.#content instanceof Uint8Array) return this.#content;
    const pieces: Uint8Array[] = [];
    for await (const piece of this.#content as unknown as AsyncIterable<unknown>)
      pieces.push(bytesOf(piece, 'chunk'));
    return concat(pieces);
  }
}
