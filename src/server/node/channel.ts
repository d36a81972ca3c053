// A worker process's line to the server. It blocks, so that a log is out even if the tool never yields.
import { readSync, writeSync } from 'node:fs';
import type { WorkerMessage } from '../../sandbox/workers/protocol.ts';

const NEWLINE = 10;
const { parse, stringify } = JSON;
const exit = process.exit.bind(process);

let unread = Buffer.alloc(0);

export function send(message: WorkerMessage): void {
  // Node's readline would take these two for line ends.
  const line = stringify(message).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
  const bytes = Buffer.from(`${line}\n`);
  for (let written = 0; written < bytes.length;) written += writeSync(1, bytes, written);
}

/** Ends the process if the server is gone. */
export function receive(): unknown {
  const pieces: Buffer[] = [];
  while (!unread.includes(NEWLINE)) {
    pieces.push(unread);
    const room = Buffer.allocUnsafe(65_536);
    unread = room.subarray(0, readSync(0, room) || exit(0));
  }
  const end = unread.indexOf(NEWLINE);
  pieces.push(unread.subarray(0, end));
  unread = unread.subarray(end + 1);
  return parse(Buffer.concat(pieces).toString());
}
