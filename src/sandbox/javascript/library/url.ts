import { coded } from '../guest/define.ts';
import { URL_PARTS, type UrlPart, type UrlParts } from '../url-parts.ts';
import { INSPECT, shownAs, tagClasses, toText } from './common.ts';
import { inspect, native } from './core.ts';
import { Pairs } from './pairs.ts';

type Query = [string, string][];

/** How the parameters of a URL tell it that they changed. */
const listeners = new WeakMap<URLSearchParams, () => void>();
let refill: (params: URLSearchParams, search: string) => void;

function queryOf(given: unknown): Query {
  if (typeof given !== 'object' || given === null) return native('parseQuery', toText(given));
  const pairs =
    Symbol.iterator in given
      ? Array.from(given as Iterable<Iterable<unknown>>, (pair) => [...pair])
      : Object.entries(given);
  if (pairs.some((pair) => pair.length !== 2))
    throw coded(
      new TypeError('Each query pair must be an iterable [name, value] tuple'),
      'ERR_INVALID_TUPLE',
    );
  return pairs.map(([name, value]) => [toText(name), toText(value)]);
}

export class URLSearchParams extends Pairs<string> {
  static {
    refill = (params, search) => params.#refill(search);
  }

  constructor(given?: unknown) {
    super();
    if (given !== undefined) super.replaceAll(queryOf(given));
  }

  get size(): number {
    return [...this].length;
  }

  sort(): void {
    this.replaceAll([...this].sort(([a], [b]) => Number(a > b) - Number(a < b)));
  }

  override toString(): string {
    return native('writeQuery', [...this]);
  }

  [INSPECT](): string {
    const pairs = Array.from(this, ([name, value]) => `${inspect(name)} => ${inspect(value)}`);
    return pairs.length > 0 ? `URLSearchParams { ${pairs.join(', ')} }` : 'URLSearchParams {}';
  }

  protected override toValue(value: unknown): string {
    return toText(value);
  }

  protected override replaceAll(pairs: Query): void {
    super.replaceAll(pairs);
    listeners.get(this)?.();
  }

  #refill(search: string): void {
    super.replaceAll(queryOf(search));
  }
}

const tryToParse = (text: unknown, base?: unknown): UrlParts | null =>
  native('parseUrl', toText(text), base === undefined ? null : toText(base));

function parse(text: unknown, base?: unknown): UrlParts {
  const parts = tryToParse(text, base);
  if (!parts)
    throw Object.assign(coded(new TypeError('Invalid URL'), 'ERR_INVALID_URL'), { input: toText(text) });
  return parts;
}

export class URL {
  #parts: UrlParts;
  #params: URLSearchParams | undefined;
  /** The query is written when it is next read, so that adding many parameters takes linear time. */
  #isQueryStale = false;

  static {
    for (const part of URL_PARTS) {
      Object.defineProperty(this.prototype, part, {
        enumerable: true,
        configurable: true,
        get(this: URL) {
          return this.#current()[part];
        },
        set(this: URL, value: unknown) {
          this.#change(part, toText(value));
        },
      });
    }
  }

  static canParse(text: unknown, base?: unknown): boolean {
    return tryToParse(text, base) !== null;
  }

  static parse(text: unknown, base?: unknown): URL | null {
    return URL.canParse(text, base) ? new URL(text, base) : null;
  }

  constructor(text: unknown, base?: unknown) {
    this.#parts = parse(text, base);
  }

  get href(): string {
    return this.#current().href;
  }

  set href(text: string) {
    this.#parts = parse(text);
    this.#isQueryStale = false;
    if (this.#params) refill(this.#params, this.#parts.search);
  }

  get origin(): string {
    return this.#parts.origin;
  }

  get searchParams(): URLSearchParams {
    if (!this.#params) {
      this.#params = new URLSearchParams(this.#parts.search);
      listeners.set(this.#params, () => (this.#isQueryStale = true));
    }
    return this.#params;
  }

  toString(): string {
    return this.href;
  }

  toJSON(): string {
    return this.href;
  }

  [INSPECT](): string {
    const { hash, ...parts } = this.#current();
    return shownAs('URL', { ...parts, searchParams: this.searchParams, hash });
  }

  #current(): UrlParts {
    if (this.#isQueryStale)
      this.#parts = native('changeUrl', this.#parts.href, 'search', String(this.#params)) ?? this.#parts;
    this.#isQueryStale = false;
    return this.#parts;
  }

  #change(part: UrlPart, value: string): void {
    this.#parts = native('changeUrl', this.href, part, value) ?? this.#parts;
    if (part === 'search' && this.#params) refill(this.#params, this.#parts.search);
  }
}

tagClasses({ URL, URLSearchParams });
