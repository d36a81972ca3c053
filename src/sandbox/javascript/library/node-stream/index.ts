// The package's main file exports Readable, where Node's module is the class Stream.
import Stream from 'readable-stream/lib/stream.js';
import { consumers } from './consumers.ts';
import { addWebAdapters } from './web-adapters.ts';

addWebAdapters(Stream);

export const modules = { stream: Stream, 'stream/consumers': consumers, 'stream/promises': Stream.promises };
