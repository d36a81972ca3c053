// A tool's own source as a module that TypeScript accepts, with the entry function's parameters typed.
import ts from 'typescript';
import { bind } from '../../runtime/javascript/binding.ts';
import type { Parameter } from '../../tool/program.ts';
import { Document, insertion, type Note } from '../document.ts';
import type { Field } from '../shapes.ts';
import { isAlwaysThere, type ToolTypes } from '../tool-types.ts';
import type { Edit } from '../types.ts';
import { typeOf } from './declarations.ts';
import { entryFunction, returnedByEntry, type Plan } from './entry.ts';
import { assignedNames, returnsOf, spanOf, withoutParentheses } from './syntax.ts';

interface Filling {
  parameter: ts.ParameterDeclaration;
  type: string;
  description?: string;
  /** The name by which it is filled. */
  input?: string;
}

export function toolDocument(
  path: string,
  fileName: string,
  source: string,
  typed?: { plan: Plan; types: ToolTypes; offersResult: boolean },
): Document {
  const file = ts.createSourceFile(fileName, source, ts.ScriptTarget.Latest, true);
  // TypeScript does not look into a `return` that is in no function. A `throw` ends the code in the same way.
  const returns = returnsOf(file).map((statement): Edit => {
    const from = statement.getStart();
    return { from, to: from + 'return'.length, insert: statement.expression ? 'throw ' : 'throw 0' };
  });
  const fillings = typed ? fillingsOf(file, typed.plan, typed.types) : [];
  const notes = fillings.flatMap(({ parameter: { name }, description = '', input }): Note[] =>
    ts.isIdentifier(name) ? [{ ...spanOf(name), description, input }] : [],
  );
  if (typed) notes.push(...redeclaredInputs(file, typed.types));
  const results = typed?.offersResult ? resultEdits(file, typed.plan, typed.types) : [];
  return new Document(path, source, [...returns, ...fillings.flatMap(annotate), ...results], notes);
}

/** Has the keys and the enum values of the result completed. */
function resultEdits(file: ts.SourceFile, plan: Plan, { result }: ToolTypes): Edit[] {
  const ofTopLevel = returnsOf(file).flatMap(({ expression }) => expression ?? []);
  const [before, after] = file.fileName.endsWith('.ts')
    ? ['(', ` satisfies ${typeOf(result)})`]
    : [`/** @satisfies {${inComment(typeOf(result))}} */ (`, ')'];
  return [...ofTopLevel, ...returnedByEntry(file, plan)]
    .map(withoutParentheses)
    .filter((node) => ts.isObjectLiteralExpression(node) || ts.isArrayLiteralExpression(node))
    .flatMap((node) => [insertion(node.getStart(), before), insertion(node.end, after)]);
}

/** In a run, `var size = size || 3` starts with the input's value. */
function redeclaredInputs(file: ts.SourceFile, { variables }: ToolTypes): Note[] {
  return file.statements
    .filter(ts.isVariableStatement)
    .flatMap(({ declarationList: list }) => (list.flags & ts.NodeFlags.BlockScoped ? [] : list.declarations))
    .flatMap(({ name }) => {
      const field = variables.get(name.getText());
      return field ? { ...spanOf(name), description: field.description, input: field.name } : [];
    });
}

/** What a run gives each parameter of the entry function. */
function fillingsOf(file: ts.SourceFile, plan: Plan, { input }: ToolTypes): Filling[] {
  const entry = plan.entry.kind === 'function' && !plan.givesOwnResult && entryFunction(file, plan);
  if (!entry || plan.entry.kind !== 'function') return [];
  // Each input stands for itself, so that the run's own rules say where it goes.
  const fields = Object.fromEntries(input.fields.map((field) => [field.name, field]));
  const scope = { input: fields, inputNames: Object.keys(fields), context: {}, variables: {} };
  const { values } = bind(plan.entry.path.at(-1) ?? '', entry.parameters.map(describe), scope);
  const isWhole =
    values[0] === fields && values.slice(1).every((value) => !input.fields.includes(value as Field));

  return entry.parameters.flatMap((parameter, index) => {
    const value = values[index];
    if (value === undefined || parameter.dotDotDotToken) return [];
    if (value === fields) return { parameter, type: typeOf(input), input: isWhole ? undefined : 'input' };
    if (value === scope.context)
      return {
        parameter,
        type: 'typeof globalThis.context',
        input: index === 1 && isWhole ? undefined : 'context',
      };
    const field = value as Field;
    const orNothing = isAlwaysThere(field) || parameter.initializer ? '' : ' | undefined';
    return {
      parameter,
      type: typeOf(field.shape) + orNothing,
      description: field.description,
      input: field.name,
    };
  });
}

function describe({ name, initializer, dotDotDotToken }: ts.ParameterDeclaration): Parameter {
  const isPlain = ts.isIdentifier(name);
  const form = isPlain ? 'plain' : 'destructured';
  return { form: dotDotDotToken ? 'rest' : form, name: isPlain ? name.text : '', hasDefault: !!initializer };
}

function annotate({ parameter, type }: Filling): Edit[] {
  if (parameter.type || ts.getJSDocType(parameter)) return [];
  const file = parameter.getSourceFile();
  const isTypeScript = file.fileName.endsWith('.ts');
  const start = parameter.getStart();
  const { name, questionToken, initializer } = parameter;
  // Untyped code may put anything in it, as its default or later, which TypeScript would then refuse.
  const annotations = isTypeScript
    ? [
        insertion((questionToken ?? name).end, `: ${assignedNames(file).has(name.getText()) ? 'any' : type}`),
        ...(initializer
          ? [insertion(initializer.getStart(), '('), insertion(initializer.end, ') as any')]
          : []),
      ]
    : [insertion(start, `/** @type {${inComment(type)}} */ `)];
  const isBare = !parameter.parent.getChildren().some(({ kind }) => kind === ts.SyntaxKind.OpenParenToken);
  return isBare ? [insertion(start, '('), ...annotations, insertion(parameter.end, ')')] : annotations;
}

/** An enum's value could end the comment, or start a tag. */
function inComment(type: string): string {
  return type.replaceAll('*/', '*\\/').replaceAll('@', '\\x40');
}
