// Whether a string in code is a path, by what stands around it. `reply["data"]` and `get("data/1")` are none.

/** As much of the code before a string as is looked at. */
const REACH = 200;
const MOST_USES_CHECKED = 50;

const LISTS = /\b(?:readdir(?:Sync)?|listdir|scandir|walk|[ir]?glob)$/;
const OPENS = /\b(?:read\w*|load\w*|create\w*Stream|exists\w*|l?stat(?:Sync)?|open|connect)$/;
/** Any of their arguments may be a path, and not only the first. */
const JOINS = /\b(?:Path|join|path\.(?:resolve|insert|append))$/;
/** As in `sqlite:///data/shop.db` and `${__dirname}/rates.json`. */
const PATH_PREFIX =
  /^(?:file:|sqlite:\/\/\/|\/project\/|\$?\{[^{}]*(?:(?<![a-z])dir|Dir|DIR|cwd|__file__|\.parent|[Ff]older|FOLDER)[^{}]*\}\/)/;
/** This one may as well be `${BASE_URL}/`. */
const ANY_PREFIX = /^\$?\{[^{}]*\}\//;

/** The strings of one piece of code, each by the place at which its text starts. */
export class PathContext {
  readonly #code: string;
  readonly #pathVariables = new Map<string, boolean>();

  constructor(code: string) {
    this.#code = code;
  }

  isPath(at: number): boolean {
    const [, variable] = /(\w+)(?:: *\w+)? *= *f?.$/.exec(this.before(at)) ?? [];
    return this.#isPathOperand(at - 1) || (variable !== undefined && this.#holdsPath(variable));
  }

  isListed(at: number): boolean {
    return LISTS.test(this.#callAround(at - 1)?.callee ?? '');
  }

  /** A plain word is a file's name only where a path is expected. */
  mayNameFile(text: string, at: number): boolean {
    return /[./]/.test(text) || this.isPath(at);
  }

  /** What stands in the text before the path itself. */
  prefixOf(text: string, at: number): string {
    if (text.startsWith('/') && /(?:dirname|__file__|cwd\()\)* *\+ *.$/.test(this.before(at))) return '/';
    const [known] = PATH_PREFIX.exec(text) ?? [];
    const [other] = ANY_PREFIX.exec(text) ?? [];
    return known ?? (other !== undefined && this.isPath(at) ? other : '');
  }

  before(at: number): string {
    return this.#code.slice(Math.max(0, at - REACH), at);
  }

  /** For the expression that starts here. */
  #isPathOperand(start: number): boolean {
    if (/[^/*]\/ *f?$/.test(this.before(start))) return true;
    const { callee = '', isFirst = false } = this.#callAround(start) ?? {};
    return JOINS.test(callee) || (isFirst && (OPENS.test(callee) || LISTS.test(callee)));
  }

  #holdsPath(variable: string): boolean {
    let holds = this.#pathVariables.get(variable);
    if (holds === undefined) {
      holds = false;
      const uses = new RegExp(`(?<![\\w.])${variable}\\b`, 'g');
      for (let count = 0; !holds && count < MOST_USES_CHECKED; count++) {
        const use = uses.exec(this.#code);
        if (!use) break;
        holds = this.#isPathOperand(use.index);
      }
      this.#pathVariables.set(variable, holds);
    }
    return holds;
  }

  /** The call that has this place among its arguments, outside any list or object. */
  #callAround(start: number): { callee: string; isFirst: boolean } | undefined {
    const before = this.before(start).replace(/[`"']?\$?\{$/, '');
    let [depth, isFirst] = [0, true];
    for (let at = before.length - 1; at >= 0; at--) {
      const character = before.charAt(at);
      if (')]}'.includes(character)) depth++;
      else if ('([{'.includes(character) && depth-- === 0)
        return character === '(' ? { callee: before.slice(Math.max(0, at - 40), at), isFirst } : undefined;
      else if (character === ',' && depth === 0) isFirst = false;
    }
    return undefined;
  }
}
