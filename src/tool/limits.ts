import type { Limits, Tool } from './types.ts';

export const MB = 1024 * 1024;

export const LIMIT_RANGES = {
  timeoutMs: { min: 1, max: 180_000 },
  memoryMb: { min: 32, max: 2048 },
} as const;

export const MAX_SOURCE_BYTES = MB;
export const MAX_STORE_BYTES = MB;
/** By one run. */
export const MAX_STORES_WRITTEN = 1000;
export const MAX_FILE_BYTES = 64 * MB;
export const MAX_TOOLS_IN_FILE = 20_000;
/** Holds a schema or a test for the deepest value that a tool may take: a level of data is two of schema. */
export const MAX_FILE_DEPTH = 500;

/** For arguments and for results. */
export const VALUE_LIMITS = { bytes: 16 * MB, depth: 200 } as const;
export const LOG_LIMITS = { lines: 10_000, bytes: MB } as const;
/** For the HTTP requests of one run. `headLength` is for an address, and for each header. */
export const REQUEST_LIMITS = { count: 1000, headLength: 100_000 } as const;

/** A longer text for a model earns a warning. */
export const LONG_FOR_MODEL = 100_000;

export function defaultLimits({ language }: Pick<Tool, 'language'>): Limits {
  return { timeoutMs: language === 'instruction' ? 60_000 : 5000, memoryMb: 256 };
}

export function limitsOf(tool: Tool): Limits {
  const defaults = defaultLimits(tool);
  return {
    timeoutMs: tool.limits?.timeoutMs ?? defaults.timeoutMs,
    memoryMb: tool.limits?.memoryMb ?? defaults.memoryMb,
  };
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Whether the text takes more than `bytes` in UTF-8. Most texts are settled by their length alone. */
export function isLargerThan(text: string, bytes: number): boolean {
  if (text.length * 3 <= bytes) return false;
  return text.length > bytes || byteLength(text) > bytes;
}
