import { slugOf } from '../../../formats/export-name.ts';
import { UsageError } from '../arguments.ts';
import { readProjectOptions, SHARED_USAGE, type ProjectOptions } from '../project/options.ts';

export interface ExportOptions extends ProjectOptions {
  format: string;
  out: string;
  name?: string;
}

export const EXPORT_USAGE = `Write a project folder's tools as a server, or in another format of Export.

Usage:
  toolwright export [DIR] --format FORMAT --out PATH   DIR holds toolwright.json, and is the current folder by default.

Options:
  --format FORMAT      mcp-server-node, mcp-server-python, mcpb, openai, anthropic, or any other of the page's.
  --out PATH           The file to write. A zip is unpacked into a new or empty folder, unless PATH ends in .zip or .mcpb.
  --name NAME          Name the server or the package. The default is the project's name.
${SHARED_USAGE}
It exits with 1, and writes nothing, if a tool is broken or a package cannot be downloaded.`;

const TEXT = { type: 'string' } as const;

export function readExportOptions(args: string[]): ExportOptions | 'help' {
  const options = readProjectOptions('export', args, { format: TEXT, out: TEXT, name: TEXT });
  if (options === 'help') return options;
  const { format, out, name } = options;
  if (!format || !out)
    throw new UsageError(
      `"export" needs ${format ? '--out' : '--format'}, as in: toolwright export --format mcp-server-node --out ../server`,
    );
  if (format === 'project') throw new UsageError('DIR is a project folder already. Copy it instead.');
  if (/\.mcpb$/i.test(out) && format !== 'mcpb')
    throw new UsageError('A file that ends in .mcpb needs --format mcpb.');
  if (name && !slugOf(name)) throw new UsageError('--name needs a Latin letter or a digit.');
  return { ...options, format, out };
}
