import type * as Ast from 'acorn';
import type { EntryPlan, Parameter } from '../../tool/program.ts';
import { isFunction } from './nodes.ts';
import type { Outline } from './outline.ts';
import { resolve, resolveMember } from './resolve.ts';

/** Picks the entry function by the calling rules. `entry` is the tool's own setting. */
export function planEntry(outline: Outline, toolName: string, entry: string | undefined): EntryPlan {
  if (entry) return functionPlan(entry.split('.'), outline);
  if (outline.toolObjects.length > 0) return { kind: 'tool-object' };
  if (couldBeFunction(outline.declarations.get('main')?.value)) return functionPlan(['main'], outline);

  const candidates = [...outline.declarations.values()].filter(
    ({ value, isHelper }) => isFunction(value) && !isHelper,
  );
  const named = ['execute', 'run', toolName, outline.defaultExport].find((wanted) =>
    candidates.some(({ name }) => name === wanted),
  );
  if (named !== undefined) return functionPlan([named], outline);

  const unused = candidates.filter(({ isUsed }) => !isUsed).map(({ name }) => name);
  if (unused.length > 1) return { kind: 'ambiguous', names: unused };
  return unused.length === 1 ? functionPlan(unused, outline) : { kind: 'none' };
}

/** `const main = withRetry(...)` and `const main = other` may be functions too. */
function couldBeFunction(value: Ast.AnyNode | undefined): boolean {
  return isFunction(value) || value?.type === 'CallExpression' || value?.type === 'Identifier';
}

/** The functions that the plan may call, as far as the source shows. */
export function entryFunctions(plan: EntryPlan, outline: Outline): (Ast.AnyNode | undefined)[] {
  if (plan.kind === 'function') return [functionAt(plan.path, outline)];
  return outline.toolObjects.map(({ call }) =>
    resolveMember(call.arguments[0], 'execute', outline.declarations),
  );
}

function functionAt([name = '', method]: string[], { declarations }: Outline): Ast.AnyNode | undefined {
  const holder = declarations.get(name)?.value;
  return method === undefined ? resolve(holder, declarations) : resolveMember(holder, method, declarations);
}

function functionPlan(path: string[], outline: Outline): EntryPlan {
  const value = functionAt(path, outline);
  return {
    kind: 'function',
    path,
    parameters: isFunction(value) ? value.params.map(describeParameter) : undefined,
  };
}

function describeParameter(pattern: Ast.Pattern): Parameter {
  if (pattern.type === 'AssignmentPattern') return { ...describeParameter(pattern.left), hasDefault: true };
  if (pattern.type === 'RestElement') return { form: 'rest', name: '', hasDefault: false };
  if (pattern.type === 'Identifier') return { form: 'plain', name: pattern.name, hasDefault: false };
  return { form: 'destructured', name: '', hasDefault: false };
}
