// The project files that a tool carries.
import { bytesOfBase64 } from '../schema/base64.ts';
import { byteLength } from '../schema/limits.ts';
import type { CodeLanguage, FileContent, Files, Tool } from './types.ts';

const codeOfFiles = new WeakMap<Files, string>();

export function languageOfFile(path: string): CodeLanguage | undefined {
  if (/\.[cm]?ts$/.test(path)) return 'typescript';
  if (/\.[cm]?js$/.test(path)) return 'javascript';
  return path.endsWith('.py') ? 'python' : undefined;
}

/** The path and text of each module that code in `language` can import. With no language, of all. */
export function modulesAmong(files: Files = {}, language?: CodeLanguage): [path: string, text: string][] {
  return Object.entries(files).flatMap(([path, content]) => {
    const own = languageOfFile(path);
    const fits = own && (!language || (own === 'python') === (language === 'python'));
    return fits && typeof content === 'string' ? [[path, content]] : [];
  });
}

/** The source and the modules that come with it, for whatever goes by the words of a tool's code. */
export function codeOf({ source = '', files }: Pick<Tool, 'source' | 'files'>): string {
  if (!files) return source;
  const shared =
    codeOfFiles.get(files) ??
    modulesAmong(files)
      .map(([, text]) => `\n${text}`)
      .join('');
  codeOfFiles.set(files, shared);
  return source + shared;
}

export function bytesOfFile(content: FileContent): Uint8Array<ArrayBuffer> {
  return typeof content === 'string' ? new TextEncoder().encode(content) : bytesOfBase64(content.base64);
}

export function sizeOfFile(content: FileContent): number {
  if (typeof content === 'string') return byteLength(content);
  return Math.floor((content.base64.length * 3) / 4) - content.base64.slice(-2).replace(/[^=]/g, '').length;
}

export function sameContent(first: FileContent | undefined, second: FileContent | undefined): boolean {
  if (typeof first !== 'object' || typeof second !== 'object') return first === second;
  return first.base64 === second.base64;
}

/** Files can be large, so this makes no text of them. */
export function sameFiles(first: Files = {}, second: Files = {}): boolean {
  if (first === second) return true;
  const paths = Object.keys(first);
  return (
    paths.length === Object.keys(second).length &&
    paths.every((path) => Object.hasOwn(second, path) && sameContent(first[path], second[path]))
  );
}

export function withoutFiles({ files: _files, ...tool }: Tool): Tool {
  return tool;
}
