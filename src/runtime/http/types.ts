export type HeaderList = [name: string, value: string][];

/** What every HTTP client of both languages comes down to. */
export interface HttpRequest {
  method: string;
  url: string;
  headers: HeaderList;
  body?: Uint8Array;
}

export interface HttpResponse {
  status: number;
  statusText: string;
  /** Differs from the request's after a redirect. */
  url: string;
  /** Names are in lower case. The body is already unpacked, so no header says that it is compressed. */
  headers: HeaderList;
  body: Uint8Array;
  /** It came from another origin, so the browser may have hidden some of its headers. */
  isFiltered?: boolean;
}

/** `error` says in full why there is no response, for the client to raise as its own kind of connection error. */
export type HttpReply = { ok: true; response: HttpResponse } | { ok: false; error: string };

/** Never rejects. An abort ends it with an error. */
export type SendHttp = (request: HttpRequest, signal?: AbortSignal) => Promise<HttpReply>;
