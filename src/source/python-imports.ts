// Finds imports in one pass over the text, so that it can run on the page before each new tool's first run.

const STRING_OR_COMMENT =
  /#.*|"""(?:\\[^]|[^\\])*?(?:"""|$)|'''(?:\\[^]|[^\\])*?(?:'''|$)|"(?:\\[^]|[^\\"\n])*"?|'(?:\\[^]|[^\\'\n])*'?/g;
const DOTTED_NAME = /^[A-Za-z_]\w*(?:\.\w+)*/;
/** The body of such a statement never runs in a tool. */
const DEAD_BRANCH = /^if\s+(?:(?:\w+\.)?TYPE_CHECKING|__name__\s*==\s*MAIN)\s*:/;

/** The modules that Python source imports by statement, at any depth, in full and in order. */
export function pythonImports(source: string): string[] {
  const code = source
    .replace(/\r\n?/g, '\n')
    .replace(STRING_OR_COMMENT, (text) => (/^["']__main__/.test(text) ? 'MAIN' : ' '))
    .replaceAll('\\\n', ' ');
  const modules = new Set<string>();
  let deadIndent: number | undefined;
  for (const line of code.split('\n')) {
    const indent = line.search(/\S/);
    if (indent < 0 || (deadIndent !== undefined && indent > deadIndent)) continue;
    deadIndent = DEAD_BRANCH.test(line.trim()) ? indent : undefined;
    if (deadIndent !== undefined) continue;
    for (const module of line.split(/[;:]/).flatMap(importedBy)) modules.add(module);
  }
  return [...modules];
}

function importedBy(statement: string): string[] {
  const [keyword, ...words] = statement.trim().split(/\s+/);
  const isFrom = keyword === 'from' && /^import\b/.test(words[1] ?? '');
  const parts = keyword === 'import' ? words.join(' ').split(',') : isFrom ? words.slice(0, 1) : [];
  return parts.flatMap((part) => DOTTED_NAME.exec(part.trim())?.[0] ?? []);
}
