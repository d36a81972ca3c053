// The entry function in TypeScript's syntax tree.
import ts from 'typescript';
import { compile } from '../../source/javascript/compile.ts';
import { DEFAULT_EXPORT } from '../../source/javascript/outline.ts';
import { sourceUnitOf } from '../../source/javascript/source-unit.ts';
import type { Program } from '../../tool/program.ts';
import type { Tool } from '../../tool/types.ts';
import { descendantsOf, returnsOf } from './syntax.ts';

export type Plan = Pick<Program, 'entry' | 'givesOwnResult'>;

export const NO_ENTRY: Plan = { entry: { kind: 'none' }, givesOwnResult: false };
const MAIN: Plan = { entry: { kind: 'function', path: ['main'] }, givesOwnResult: false };

let latest: { toolName: string; plan: Plan } | undefined;

/** Code that is being typed seldom parses, so the last plan that could be made stands in. */
export function planOf(tool: Tool, source: string): Plan {
  try {
    const { entry, givesOwnResult } = compile(sourceUnitOf({ ...tool, source }));
    latest = { toolName: tool.name, plan: { entry, givesOwnResult } };
    return latest.plan;
  } catch {
    return latest?.toolName === tool.name && latest.plan.entry.kind !== 'none' ? latest.plan : MAIN;
  }
}

/** As `name` or `Class.method`, if the source defines it. */
export function entryNameOf(tool: Tool): string | undefined {
  try {
    const { entry } = compile(sourceUnitOf(tool));
    if (entry.kind !== 'function') return undefined;
    const path = entry.path.join('.');
    return entry.parameters || declares(tool.source ?? '', path) ? path : undefined;
  } catch {
    return undefined;
  }
}

/** As a variable or an import, whose value the source does not show. */
function declares(source: string, name: string): boolean {
  const file = ts.createSourceFile('tool.ts', source, ts.ScriptTarget.Latest, true);
  return descendantsOf(file, (node) => !ts.isFunctionLike(node)).some(
    (node) =>
      (ts.isVariableDeclaration(node) ||
        ts.isBindingElement(node) ||
        ts.isImportSpecifier(node) ||
        ts.isImportClause(node)) &&
      node.name?.getText() === name,
  );
}

/** Nothing where it is made at run time. */
export function entryFunction(file: ts.SourceFile, { entry }: Plan): ts.FunctionLikeDeclaration | undefined {
  if (entry.kind !== 'function' && entry.kind !== 'tool-object') return undefined;
  const name = entry.kind === 'function' ? entry.path.at(-1) : 'execute';
  const named = descendantsOf(file, (node) => !ts.isFunctionLike(node))
    .filter(hasBody)
    .filter((node) => nameOf(node) === name);
  return named.length === 1 ? named[0] : undefined;
}

/** Nothing where top-level code decides the result, and nothing of a generator. */
export function returnedByEntry(file: ts.SourceFile, plan: Plan): ts.Expression[] {
  const { body, asteriskToken } = (plan.givesOwnResult ? undefined : entryFunction(file, plan)) ?? {};
  if (!body || asteriskToken) return [];
  return ts.isBlock(body) ? returnsOf(body).flatMap(({ expression }) => expression ?? []) : [body];
}

function hasBody(node: ts.Node): node is ts.FunctionLikeDeclaration {
  return ts.isFunctionLike(node) && 'body' in node && node.body !== undefined;
}

function nameOf(node: ts.FunctionLikeDeclaration): string | undefined {
  const name = ts.getNameOfDeclaration(node);
  if (name) return ts.isIdentifier(name) ? name.text : undefined;
  const isDefault = ts.isFunctionDeclaration(node) || ts.isExportAssignment(node.parent);
  return isDefault ? DEFAULT_EXPORT : undefined;
}
