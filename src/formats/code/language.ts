import type { CodeLanguage } from '../../tool/types.ts';
import type { SourceFile } from '../types.ts';

const PYTHON =
  /^[ \t]*((async )?def \w+ ?\(|class \w+(\(.*\))?:|from [\w.]+ import |import [\w.]+( as \w+)?\r?$|\w{0,40}(tools?|functions?) ?= ?[[{])/m;
const JAVASCRIPT =
  /^[ \t]*((async )?function[ *]|(const|let|var) [\w$[{]|import .*["'{]|export \w|(module\.)?exports\b|return\b|(createTool|tool)\()/m;

/** By its file's ending or, for pasted text, by its look. `undefined` if it is not code. */
export function languageOf({ name, text }: SourceFile): CodeLanguage | undefined {
  if (/\.py$/i.test(name)) return 'python';
  if (/\.([cm]?js|jsx)$/i.test(name)) return 'javascript';
  if (/\.([cm]?ts|tsx)$/i.test(name)) return 'typescript';
  if (/\.(?!txt$)[a-z]\w*$/i.test(name)) return undefined;
  // Either may hold the other in a string, so the first sign decides.
  const [python = Infinity, javascript = Infinity] = [PYTHON, JAVASCRIPT].map(
    (sign) => sign.exec(text)?.index,
  );
  if (python === javascript) return undefined;
  // TypeScript reads JavaScript too.
  return python < javascript ? 'python' : 'typescript';
}

/** A name for a tool whose code gives it none. */
export function nameFromFile({ name }: SourceFile): string {
  return /([^/\\.]+)[^/\\]*$/.exec(name)?.[1] ?? 'imported_tool';
}
