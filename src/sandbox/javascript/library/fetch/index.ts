import { nodeFetchOn } from '../../guest/node-fetch.ts';
import { Blob, File } from './blob.ts';
import { fetch, fetchWithin } from './fetch.ts';
import { FormData } from './form-data.ts';
import { Headers } from './headers.ts';
import { Request } from './request.ts';
import { Response } from './response.ts';

export { Blob, File, FormData, Headers, Request, Response, fetch, fetchWithin };

// These classes have all that node-fetch uses, but not all that the browser's types promise.
const api = { Blob, File, FormData, Headers, Request, Response, fetch } as unknown as typeof globalThis;

export const modules = { 'node-fetch': nodeFetchOn(api) };
