import type * as Ast from 'acorn';
import MagicString from 'magic-string';
import { isRelative } from '../../schema/paths.ts';
import type { EntryPlan, EntryPoint, FilePlan, Program } from '../../tool/program.ts';
import { inputVariables } from '../variables.ts';
import { reportContextWrites } from './context-writes.ts';
import { entryFunctions, planEntry } from './entry.ts';
import { importsOf } from './imports.ts';
import { keepImportsLive } from './live-imports.ts';
import { FOLLOW_CONTEXT, HOOKS, rewriteModuleSyntax } from './module-syntax.ts';
import { calleeName } from './nodes.ts';
import { DEFAULT_EXPORT, outline, type Outline } from './outline.ts';
import { SourceError, parseJavaScript, stripTypes } from './parse.ts';
import type { SourceUnit } from './source-unit.ts';
import { planFile } from './startup-hooks.ts';
import { namedAsTopLevel } from './top-level-name.ts';
import { reportUnawaited } from './unawaited.ts';

/** Turns a tool's source into a program, without running any of it. @throws SourceError */
export function compile({ language, source, toolName, entry, inputNames, entryPoint }: SourceUnit): Program {
  const withoutHashbang = source.replace(/^\uFEFF?#!/, '//');
  const javascript = language === 'typescript' ? stripTypes(withoutHashbang) : withoutHashbang;
  const ast = parseJavaScript(javascript);
  if (entryPoint) return startingProgram(entryPoint, planFile(ast, javascript, source, entryPoint.name));
  const topLevel = outline(ast);
  const plan = planEntry(topLevel, toolName, entry);
  if (plan.kind === 'none' && !topLevel.hasReturn && !topLevel.closingCall) refuseReexports(ast, topLevel);

  const code = new MagicString(javascript);
  rewriteModuleSyntax(ast, code);
  keepImportsLive(ast, code);
  reportToRunner(code, topLevel, plan);
  reportUnawaited(ast, code, topLevel);
  reportContextWrites(ast, code, entryFunctions(plan, topLevel));

  const variables = inputVariables(inputNames, language);
  variables.delete(HOOKS);
  // Three scopes, so that inputs hide what is provided, and the code's own names hide both.
  const provided = `(${HOOKS}, { input, input: $input, context, env, memory, require, module, exports, __filename, __dirname }, ...${HOOKS}Inputs) =>`;
  // `var size = size || 3` is to see the input, as it would in a script.
  const redeclared = [...variables.keys()]
    .filter((name) => topLevel.declarations.get(name)?.isVar)
    .join(', ');
  const statements = `${code.toString()}\n;${ending(topLevel, plan)}`;
  const body = `${namedAsTopLevel(`async (${redeclared}) => {${statements}}`)}(${redeclared})`;
  return {
    code: `${provided} (${FOLLOW_CONTEXT}, (${[...variables.keys()].join(', ')}) => () => ${body})(...${HOOKS}Inputs)`,
    variables: [...variables],
    entry: plan,
    ...importsOf(ast),
    givesOwnResult: topLevel.hasReturn || entryCalls(topLevel, plan).length > 0,
  };
}

/** It has no code of its own, since the file runs as one of the project's modules. */
function startingProgram({ path, startupPath }: EntryPoint, entry: FilePlan): Program {
  const imports = [startupPath, path].map((each) => ({
    specifier: `./${each}`,
    kind: 'import' as const,
    isCertain: true,
  }));
  return {
    code: 'null',
    variables: [],
    entry,
    imports,
    hasComputedImport: false,
    setsGlobals: false,
    givesOwnResult: false,
  };
}

/** The inputs are matched to an entry function's parameters, which only the tool's own source shows. */
function refuseReexports({ body }: Ast.Program, { declarations, defaultExport }: Outline): void {
  const passesOn = body.find((node) => {
    if (node.type === 'ExportDefaultDeclaration') return defaultExport && !declarations.has(defaultExport);
    if (node.type !== 'ExportNamedDeclaration' && node.type !== 'ExportAllDeclaration') return false;
    return isRelative(String(node.source?.value));
  });
  if (!passesOn) return;
  const message =
    'The entry function cannot come from another file. Import it and call it, as in: return find(city)';
  throw new SourceError(message, passesOn.loc?.start.line, passesOn.loc?.start.column);
}

/** The top-level calls that may be of the entry function. */
function entryCalls({ calls }: Outline, plan: EntryPlan): Ast.CallExpression[] {
  const entryName = plan.kind === 'function' ? plan.path.at(-1) : plan.kind === 'tool-object' && 'execute';
  return calls.filter((call) => calleeName(call) === entryName);
}

function reportToRunner(code: MagicString, topLevel: Outline, plan: EntryPlan): void {
  const { toolObjects, closingCall } = topLevel;
  const wrap = ({ start, end }: Ast.Node, before: string, after: string): void => {
    code.prependRight(start, before).appendLeft(end, after);
  };

  for (const call of entryCalls(topLevel, plan)) {
    const { callee } = call;
    if (callee.type === 'Identifier') wrap(callee, `${HOOKS}.watch(`, ')');
    else if (callee.type === 'MemberExpression' && isPlainMember(callee, code.original)) {
      code.prependRight(callee.start, `${HOOKS}.watchMethod(`);
      code.update(callee.property.start - 1, callee.end, `, ${JSON.stringify(calleeName(call))})`);
    }
  }
  for (const { call, name } of toolObjects) wrap(call, `${HOOKS}.toolObject(${JSON.stringify(name)}, `, ')');
  if (closingCall) wrap(closingCall, `${HOOKS}.last(`, ')');
}

/** `owner.name`, as opposed to `owner?.name` or `owner[name]`. */
function isPlainMember({ computed, optional, property }: Ast.MemberExpression, source: string): boolean {
  return !computed && !optional && source[property.start - 1] === '.';
}

/** The statement that hands the runner the entry function, and the variables that may fill its parameters. */
function ending({ declarations }: Outline, plan: EntryPlan): string {
  if (plan.kind !== 'function') return `${HOOKS}.end({})`;
  const [name = ''] = plan.path;
  const variables = (plan.parameters ?? []).filter(
    (parameter) => declarations.get(parameter.name)?.isVariable,
  );
  const getters = variables.map((variable) => `[${JSON.stringify(variable.name)}]: () => ${variable.name}`);
  // The entry's name is the person's text, so it only becomes code if the code declares it.
  const isDeclared = declarations.has(name) && !declarations.get(name)?.isOnlyExported;
  let entry = isDeclared ? name : `module.exports[${JSON.stringify(name)}]`;
  if (name === DEFAULT_EXPORT && isDeclared) entry = `${HOOKS}.default ?? module.exports`;
  return `${HOOKS}.end({ ${getters.join(', ')} }, () => ${entry})`;
}
