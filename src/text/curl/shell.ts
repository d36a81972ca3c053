// No shell library reads all that people copy: `$'...'`, variables that stay variables, here-documents and cmd.
import { failure, type Result } from '../../schema/types.ts';

export interface ShellCommand {
  line: number;
  words: string[];
  /** The text of its here-document or here-string. */
  input?: string;
  /** Its output goes on to another program or a file. */
  isPiped?: boolean;
}

/** Stand around the name of a shell variable in a word. They are for private use, so no real text has them. */
export const [OPEN, CLOSE] = ['\uE000', '\uE001'];

const variable = (name: string): string => OPEN + name + CLOSE;

const EXPANSION = String.raw`\$(?:env:)?(?<bare>[A-Za-z_]\w*)|\$\{(?<braced>[A-Za-z_]\w*)[^{}]{0,200}\}|\$\((?<program>(?:[^()]|\([^()]*\))*)\)`;
const COMMON = String.raw`(?<blank>[ \t\u00a0]+)|(?<end>[\n;]|&&|\|\||&(?=\s|$))|(?<pipe>\||(?<!\S)\d?>+(?:&\d)?)`;

const BASH = new RegExp(
  [
    // A backtick continues a line in PowerShell. A backslash between blanks is left when lines are joined.
    String.raw`(?<skipped>[\\\x60][ \t]*\n+|(?<!\S)\\(?= )|(?<!\S)#.*)`,
    String.raw`<<-? ?(?<quote>['"]?)(?<tag>\w+)\k<quote>.*\n(?<document>[^]*?)\n\s*\k<tag>\b`,
    // Not a redirection, but a gap that a manual leaves to be filled.
    String.raw`(?<plain><[\w .-]{1,60}>)`,
    String.raw`(?<!\S)(?<redirect><<<|<)[ \t]*`,
    COMMON,
    String.raw`'(?<single>[^']*)'|\$'(?<ansi>(?:[^'\\]|\\[^])*)'|"(?<double>(?:[^"\\]|\\[^])*)"`,
    String.raw`[‘“](?<curly>[^’”]*)[’”]`,
    String.raw`\\(?<escaped>[^])`,
    EXPANSION,
    `(?<unclosed>['"])|[^]`,
  ].join('|'),
  'g',
);
const CMD = new RegExp(
  [
    String.raw`(?<skipped>\^[ \t]*\n|(?<![^\n])(?:REM |::).*)`,
    COMMON.replace('[\\n;]', '\\n'),
    String.raw`\^"(?<careted>(?:\^?\\\^?[\\"]|\^[^"]|[^^])*?)\^"(?=\s|$)`,
    String.raw`"(?<quoted>(?:\\"|""(?!\s|$)|[^"])*)"`,
    String.raw`\^(?<escaped>[^"])|%(?<bare>[A-Z_]\w{2,})%(?![\dA-F]{2})`,
    `(?<unclosed>")|[^]`,
  ].join('|'),
  'g',
);
const SIGNS_OF_CMD = /\s\^[ \t]*\n|\s\^"|"\{""|%[A-Z][A-Z\d]*_\w+%/;
/** The signs that a backslash escapes. */
const IN_QUOTES = String.raw`["\\$\x60]`;
const IN_DOCUMENT = String.raw`[\\$\x60]`;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v', e: '\x1b' };

/** Splits text in the quoting of bash or of Windows' cmd into commands. Nothing is run. */
export function commandsIn(text: string): Result<ShellCommand[], { line: number; message: string }> {
  let command: ShellCommand = { line: 1, words: [] };
  const commands = [command];
  let word: string | undefined;
  let line = 1;
  /** The `<` or `<<<` before the current word. */
  let source: string | undefined;

  for (const { 0: token, groups = {} } of `${text}\n`.matchAll(SIGNS_OF_CMD.test(text) ? CMD : BASH)) {
    const { skipped, blank, end, pipe, document, quote, redirect, unclosed } = groups as Groups;
    if (unclosed) return failure({ line, message: `The quote ${unclosed} is never closed.` });
    line += token.split('\n').length - 1;
    if (document !== undefined) command.input = `${quote ? document : expanded(document, IN_DOCUMENT)}\n`;
    else if (redirect) source = redirect;
    else if (!(skipped ?? blank ?? end ?? pipe)) word = (word ?? '') + (valueOf(groups) ?? token);
    else if (!skipped) {
      if (source === '<<<') command.input = `${word ?? ''}\n`;
      else if (word !== undefined && !source) command.words.push(word);
      word = source = undefined;
      if (pipe) command.isPiped = true;
      if (!blank) commands.push((command = { line, words: [] }));
    }
  }
  return { ok: true, value: commands.filter(({ words }) => words.length > 0) };
}

type Groups = Partial<Record<string, string>>;

function valueOf(groups: Groups): string | undefined {
  const { ansi, double, careted, quoted, bare, braced, program } = groups;
  if (ansi !== undefined) return ansiText(ansi);
  if (double !== undefined) return expanded(double);
  // Browsers put a caret before every sign, and a backslash before quotes and backslashes.
  if (careted !== undefined) return careted.replace(/\^\n?([^])/g, '$1').replace(/\\([\\"])/g, '$1');
  if (quoted !== undefined)
    return quoted.replace(/\\"|""/g, '"').replace(/%([A-Z_]\w{2,})%(?![\dA-F]{2})/g, variable('$1'));
  // What a program would print, most often a token, is for the person to give. Its arguments may be secret.
  if (program !== undefined)
    return variable(`${/[a-z]+/i.exec(program)?.[0].toUpperCase() ?? 'PROGRAM'}_OUTPUT`);
  const name = bare ?? braced;
  return name ? variable(name) : (groups.single ?? groups.curly ?? groups.escaped ?? groups.plain);
}

/** Text between double quotes, or of a here-document. */
function expanded(text: string, escapable = IN_QUOTES): string {
  const special = new RegExp(String.raw`\\\n|\\(?<escaped>${escapable})|${EXPANSION}`, 'g');
  return text.replace(special, (...match) => valueOf(match.at(-1) as Groups) ?? '');
}

/** Text between `$'` and `'`. */
function ansiText(text: string): string {
  const escapes = /((?:\\(?:x[\da-fA-F]{1,2}|[0-7]{1,3}))+)|\\u([\da-fA-F]{1,4})|\\([^])/g;
  return text.replace(escapes, (whole, bytes?: string, unit?: string, sign: string = '') => {
    if (bytes) return textOfBytes(bytes);
    if (unit) return String.fromCharCode(parseInt(unit, 16));
    return ESCAPES[sign] ?? (/['"\\?]/.test(sign) ? sign : whole);
  });
}

/** Bash escapes the bytes of UTF-8, and Firefox escapes `é` as its one code. */
function textOfBytes(escaped: string): string {
  const codes = escaped
    .split('\\')
    .slice(1)
    .map((code) => (code.startsWith('x') ? parseInt(code.slice(1), 16) : parseInt(code, 8)));
  const text = new TextDecoder().decode(Uint8Array.from(codes));
  return text.includes('\uFFFD') ? codes.map((code) => String.fromCharCode(code)).join('') : text;
}
