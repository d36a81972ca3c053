import type { Tool } from '../tool/types.ts';
import { FORMATS } from './registry.ts';
import type { Format } from './types.ts';
import type { WritableFormat, WriteOptions } from './writable.ts';

/** By name, in the order in which Export lists them. */
export const WRITABLE_FORMATS: ReadonlyMap<string, WritableFormat> = new Map(
  Object.entries<Format>(FORMATS).filter((row): row is [string, WritableFormat] => 'write' in row[1]),
);

export function writableFormat(name: string): WritableFormat {
  const format = WRITABLE_FORMATS.get(name);
  if (format) return format;
  throw new RangeError(
    `There is no format "${name}". Use one of: ${[...WRITABLE_FORMATS.keys()].join(', ')}.`,
  );
}

export async function writeTools(tools: Tool[], formatName: string, options?: WriteOptions): Promise<File> {
  return (await writableFormat(formatName).write(tools, options)).file;
}
