import { MB } from '../schema/limits.ts';
import { serverOf } from './server.ts';
import type { Limits, Tool } from './types.ts';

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

/** For a project, and so for any one tool. */
export const FILE_LIMITS = { count: 2000, bytes: 48 * MB } as const;
/** For the npm packages of one tool. */
export const PACKAGE_LIMITS = { count: 500, unpackedBytes: 200 * MB } as const;

export const LOG_LIMITS = { lines: 10_000, bytes: MB } as const;
/** A deeper stack keeps its `outermost` frames, and the innermost for the rest. stack.py has the same figures. */
export const STACK_LIMITS = { frames: 30, outermost: 10, causes: 5 } as const;
/** For the HTTP requests of one run. `headLength` is for an address, and for each header. */
export const REQUEST_LIMITS = { count: 1000, headLength: 100_000 } as const;

/** A longer text for a model earns a warning. */
export const LONG_FOR_MODEL = 100_000;

export function defaultLimits(tool: Pick<Tool, 'language' | 'server'>): Limits {
  return { timeoutMs: tool.language === 'instruction' || serverOf(tool) ? 60_000 : 5000, memoryMb: 256 };
}

export function limitsOf(tool: Tool): Limits {
  const defaults = defaultLimits(tool);
  return {
    timeoutMs: tool.limits?.timeoutMs ?? defaults.timeoutMs,
    memoryMb: tool.limits?.memoryMb ?? defaults.memoryMb,
  };
}
