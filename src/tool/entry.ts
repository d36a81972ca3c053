// A tool with no source of its own points into one of its files, with an `entry` such as `server.py:get_price`.
import type { Tool } from './types.ts';

export interface FileEntry {
  path: string;
  name: string;
}

type Code = Pick<Tool, 'source' | 'entry' | 'files'>;

const FILE_ENTRY = /^([^:]+\.(?:py|[cm]?[jt]s)):(.*)$/;

export function fileEntryOf({ source, entry = '' }: Code): FileEntry | undefined {
  const [, path, name = ''] = (!source && FILE_ENTRY.exec(entry)) || [];
  return path === undefined ? undefined : { path, name };
}

/** The file that starts the tool's program, and the function to call in it, if any. */
export function startupOf(tool: Code & Pick<Tool, 'startup'>): Partial<FileEntry> {
  const entry = fileEntryOf(tool);
  const [path, name] = (entry && tool.startup?.split(':')) || [entry?.path];
  return { path, name };
}

export function hasOwnCode(tool: Code): boolean {
  return tool.source !== undefined || fileEntryOf(tool) !== undefined;
}

/** The code that the editor shows: the source, or the file that the tool points into. */
export function shownCode(tool: Code): string | undefined {
  const entry = fileEntryOf(tool);
  const content = entry ? tool.files?.[entry.path] : tool.source;
  return typeof content === 'string' ? content : undefined;
}

/** For whatever reads one function without running it. */
export function withFileAsSource<Given extends Code>(tool: Given): Given {
  const entry = fileEntryOf(tool);
  return entry ? { ...tool, source: shownCode(tool) ?? '', entry: entry.name } : tool;
}

/** Where the shown code has the tool, if that code is a file. */
export function lineOfEntry(tool: Code): number | undefined {
  const [entry, code] = [fileEntryOf(tool), shownCode(tool)];
  return entry && code !== undefined ? lineDefining(code, entry.name) : undefined;
}

/** The line on which a file most likely defines this function or tool. */
export function lineDefining(code: string, name: string): number | undefined {
  const word = name.replace(/[$.]/g, '\\$&').replace(/[^\w$.\\-]/g, '.');
  const signs = [
    `(?:[tT]ool\\w*\\(|\\b(?:name|name_override|id)\\b(?:: \\w+)? ?[=:])\\s*["'\`]${word}["'\`]`,
    `\\b(?:def|function\\*?|class|const|let|var) ${word.replace(/.*\\\./, '')}\\b`,
    `(?<![\\w$])${word}["']?: `,
    `["'\`]${word}["'\`]`,
  ];
  const at = signs.map((sign) => code.search(new RegExp(sign))).find((index) => index >= 0);
  return at === undefined ? undefined : code.slice(0, at).split('\n').length;
}
