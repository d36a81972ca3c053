import type * as Ast from 'acorn';
import type { Tool } from '../../../tool/types.ts';
import { planEntry } from '../../javascript/entry.ts';
import { calleeName } from '../../javascript/nodes.ts';
import { outline } from '../../javascript/outline.ts';
import { parseJavaScript, stripTypes } from '../../javascript/parse.ts';
import { groupByName, noUses, type EntrySignature, type FreeName, type Reading } from '../reading.ts';
import { findFunction } from './find-function.ts';
import { readSignature } from './signature.ts';
import { parseTyped } from './typed-syntax.ts';
import { JavaScriptTypes } from './types.ts';
import { ParameterUses } from './uses.ts';

/** Globals that code may pass to its entry function, and that are not inputs. */
const GLOBALS =
  'undefined NaN Infinity fetch process crypto require module exports globalThis Date Math JSON'.split(' ');

interface Tree {
  source: string;
  program: Ast.Program;
}

/** `undefined` if the code defines a tool object. @throws SourceError */
export function readJavaScript(text: string, tool: Tool): Reading | undefined {
  const source = text.replace(/^#!/, '//');
  const isTypeScript = tool.language === 'typescript';
  const javascript = isTypeScript ? stripTypes(source) : source;
  const program = parseJavaScript(javascript);
  const topLevel = outline(program);
  const plan = planEntry(topLevel, tool.name, tool.entry);
  if (plan.kind === 'tool-object') return undefined;

  const usage = new ParameterUses(program);
  const path = plan.kind === 'function' ? plan.path : [];
  const typedProgram = isTypeScript ? parseTyped(source) : undefined;
  const typed = typedProgram ? { source, program: typedProgram } : { source: javascript, program };
  const found = findFunction(program, path);
  const call = topLevel.calls.findLast(
    (each) => found && calleeName(each) === path.at(-1) && isCallOf(each, path),
  );
  const returned = program.body.find((statement) => statement.type === 'ReturnStatement');
  const returns = returned !== undefined;
  const entry = found && readEntry(path, found.node, typed, usage);

  // Top-level code may return something else than the function does.
  if (entry && returns && returned.argument !== call) entry.returns = undefined;
  if (entry && (call || returns)) {
    entry.isCalledByCode = true;
    entry.parameters.forEach((parameter, index) => {
      parameter.given = usage.free.find(({ node }) => node === call?.arguments[index])?.name;
    });
  }
  const freeNames = freeNamesOf(usage, entry);
  const variables = [...topLevel.declarations.values()].filter(({ isVariable }) => isVariable);
  const isScript = plan.kind === 'none' && topLevel.closingCall !== undefined;
  const hidesParameters = found ? usage.readsArgumentsObject(found.node) : !isScript;
  return {
    entry,
    freeNames,
    variables: new Set(variables.map(({ name }) => name)),
    isOpaque: freeNames.has('eval') || (hidesParameters && !returns) || (found !== undefined && !entry),
  };
}

/** A library's `other.run(...)` is not a call of the code's own `run`. */
function isCallOf({ callee }: Ast.CallExpression, path: string[]): boolean {
  return (callee.type === 'Identifier') === (path.length === 1);
}

function readEntry(
  path: string[],
  running: Ast.Function,
  typed: Tree,
  usage: ParameterUses,
): EntrySignature | undefined {
  const written = findFunction(typed.program, path);
  if (!written) return undefined;
  const { summary, parameters, returns } = readSignature(
    written,
    typed.source,
    new JavaScriptTypes(typed.source, typed.program),
  );
  return {
    name: path.at(-1) ?? '',
    summary,
    returns,
    isCalledByCode: false,
    parameters: parameters.map((parameter, index) => {
      const pattern = running.params[index];
      return { ...parameter, uses: pattern ? usage.ofPattern(pattern) : noUses() };
    }),
  };
}

function freeNamesOf(usage: ParameterUses, entry: EntrySignature | undefined): Map<string, FreeName> {
  const names = new Map<string, FreeName>();
  for (const [name, mentions] of groupByName(usage.free)) {
    const nodes = mentions.map(({ node }) => node);
    const isPassed = entry?.parameters.some(({ given }) => given === name) && !GLOBALS.includes(name);
    names.set(name, {
      reads: nodes.map((node) => usage.readAt(node, name)),
      uses: usage.ofExpressions(nodes),
      couldBeInput:
        (name.startsWith('$') || isPassed === true) && !mentions.some(({ isWritten }) => isWritten),
    });
  }
  return names;
}
