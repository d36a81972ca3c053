import { looksSecret } from './credentials.ts';

export interface EnvEntry {
  name: string;
  value: string;
  /** A guess from the name and the value, for the person to confirm. */
  secret: boolean;
}

export const VARIABLE_NAME = /^[A-Za-z_][\w.-]*$/;

const ASSIGNMENT =
  /[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.-]*)[ \t]*=[ \t]*(?:"((?:[^"\\]|\\[^])*)"|'([^']*)'|`([^`]*)`|(?!["'` \t])(.*?))(?:[ \t]+#.*|[ \t]*)(?:\n|$)/y;
const OTHER_LINE = /(.*)(?:\n|$)/y;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

/** Reads the text of a `.env` file. Unlike the usual libraries, it names each line that it cannot read. */
export function parseEnvFile(given: string): { entries: EnvEntry[]; problems: string[] } {
  const text = given.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const values = new Map<string, string>();
  const problems: string[] = [];

  for (let at = 0, line = 1; at < text.length;) {
    ASSIGNMENT.lastIndex = OTHER_LINE.lastIndex = at;
    const assignment = ASSIGNMENT.exec(text);
    const [read = '', name = '', double, single, backtick, bare = ''] =
      assignment ?? OTHER_LINE.exec(text) ?? [];
    if (assignment) {
      const unescaped = double?.replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole);
      values.set(name, unescaped ?? single ?? backtick ?? (/^# /.test(bare) ? '' : bare));
    } else if (!/^\s*(#|$)/.test(read)) {
      problems.push(
        `Line ${line} is left out: ${/=\s*["'`]/.test(read) ? 'its quotes do not match' : 'it is not NAME=value'}.`,
      );
    }
    at += read.length || 1;
    line += read.split('\n').length - 1;
  }
  return {
    entries: [...values].map(([name, value]) => ({ name, value, secret: looksSecret(name, value) })),
    problems,
  };
}
