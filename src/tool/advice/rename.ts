import type { Tool } from '../types.ts';

const DECLARED_FUNCTION = /^(?:export )?(?:default )?(?:async )?(?:def |function[ *]{1,3})([\w$]+)/;
const ASSIGNED_FUNCTION =
  /^(?:export )?(?:const|let|var) ([\w$]+) ?= ?(?:async ?)?(?:function\b|\([^()]*\) ?(?::|=>)|[\w$]+ ?=>)/;
const TOOL_OBJECT = /\b(?:createTool|tool)\s*(?:<|\(\s*\{)/g;

/**
 * The change that renames a tool and still calls the same function, which may be found by the tool's name.
 * The source is read as text, not parsed, so there is no change wherever that leaves a doubt.
 */
export function safeRename(tool: Tool, name: string): Partial<Tool> | undefined {
  const { source = '', name: oldName } = tool;
  if (tool.entry || tool.language === 'instruction') return { name };

  const lines = source.split('\n');
  const functions = lines.map(functionDefinedOn).filter((defined) => defined !== undefined);
  const toolObjects = source.match(TOOL_OBJECT)?.length ?? 0;
  // Of several tool objects, the name picks one.
  if (toolObjects > 0) return toolObjects === 1 && !functions.includes(oldName) ? { name } : undefined;
  if (functions.includes('main')) return { name };

  if (functions.includes(oldName)) {
    return isSurelyTheEntry(oldName, functions, lines) ? { name, entry: oldName } : undefined;
  }
  const mayPickAnother = functions.includes(name) && functions.length > 1;
  return mayPickAnother || mentions(source, oldName) ? undefined : { name };
}

function functionDefinedOn(line: string): string | undefined {
  return (DECLARED_FUNCTION.exec(line) ?? ASSIGNED_FUNCTION.exec(line))?.[1];
}

/** Not so if a name that is tried first may be defined, or if another function may refer to this one. */
function isSurelyTheEntry(name: string, functions: string[], lines: string[]): boolean {
  const mayDefineRival = /^(?:export )?(?:const |let |var )?(?:main|execute|run) ?[=:]/;
  if (functions.includes('execute') || functions.includes('run')) return false;
  if (lines.some((line) => mayDefineRival.test(line))) return false;

  const references = lines.filter((line) => mentions(line, name) && functionDefinedOn(line) !== name);
  return references.every((line) => isTopLevelUse(line, name));
}

/** A demo call, a printed call, an export or a comment. */
function isTopLevelUse(line: string, name: string): boolean {
  const starts = [`${name}(`, 'print(', 'console.log(', 'return ', 'module.exports', 'export {', '//', '#'];
  return line.startsWith(`export default ${name}`) || starts.some((start) => line.startsWith(start));
}

function mentions(code: string, name: string): boolean {
  return code.split(/[^\w$]+/).includes(name);
}
