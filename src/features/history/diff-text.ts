import { formatJson } from '../../schema/json.ts';
import { recordsOf } from '../../storage/files.ts';
import { sizeOfFile } from '../../tool/files.ts';
import { MAX_SOURCE_BYTES } from '../../tool/limits.ts';
import type { Tool } from '../../tool/types.ts';

/** The code as code, all else as JSON in one order, and then each file that `other` does not have as it is. */
export function diffText(tool: Tool, other: Tool): string {
  const { source = '', parsed, files, ...definition } = tool;
  const fields = Object.entries(definition).sort(([a], [b]) => (a < b ? -1 : 1));
  const hashes = new Map(recordsOf(other).map(({ path, hash }) => [path, hash]));
  const changed = recordsOf(tool)
    .filter(({ path, hash }) => hashes.get(path) !== hash)
    .map(({ path, content, hash }) => {
      const isShown = typeof content === 'string' && content.length <= MAX_SOURCE_BYTES / 4;
      const size = sizeOfFile(content).toLocaleString('en-US');
      return `\n--- ${path} ---\n${isShown ? content : `${size} bytes, hash ${hash.slice(0, 12)}`}\n`;
    });
  return `${source.trimEnd()}\n\n${formatJson(Object.fromEntries(fields))}\n${changed.join('')}`;
}
