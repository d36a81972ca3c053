// Python takes the date and all its entropy from the worker, so fixing them here also reaches compiled packages.
import { shake128 } from '@noble/hashes/sha3.js';
import type { Job } from '../../../runtime/job.ts';

const realNow = Date.now.bind(Date);
const realRandomValues = crypto.getRandomValues.bind(crypto);

/** On its way to nanoseconds a time can come out slightly low, and Python rounds it down to microseconds. */
const ROUNDING_ROOM_MS = 0.0005;

export function useClock(now: Job['now']): void {
  Date.now = now === undefined ? realNow : () => (now % 1000 === 0 ? now : now + ROUNDING_ROOM_MS);
}

export function useRandomness({ seed, isFixed }: Job['random']): void {
  if (!isFixed) return void (crypto.getRandomValues = realRandomValues);
  const stream = shake128.create().update(new TextEncoder().encode(String(seed)));
  crypto.getRandomValues = (view) => {
    stream.xofInto(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
    return view;
  };
}
