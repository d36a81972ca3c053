// What a file returns and stores, for comparing with the tool's schemas.
import ts from 'typescript';
import type { Document } from '../document.ts';
import type { ToolTypes } from '../tool-types.ts';
import type { Mark, Span } from '../types.ts';
import { checkResult, checkWrite, type JsonKind, type Value } from '../value-check.ts';
import { isTrusted } from './certainty.ts';
import { SCHEMA_FILE } from './declarations.ts';
import { returnedByEntry, type Plan } from './entry.ts';
import { assignedNames, descendantsOf, spanOf, withoutParentheses } from './syntax.ts';

const MAX_DEPTH = 4;
/** As a result's conversion to JSON has them. */
const KINDS_OF_CLASSES = new Map<string | undefined, JsonKind>([
  ['Date', 'string'],
  ['Set', 'array'],
  ['Map', 'object'],
]);

export function resultMarks(
  file: ts.SourceFile,
  document: Document,
  plan: Plan,
  { result }: ToolTypes,
  checker: ts.TypeChecker,
): Mark[] {
  if (result.kind === 'any') return [];
  const wasReturn = (node: ts.Node): boolean =>
    document.source.startsWith('return', document.toSource(node.getStart()));
  const ofTopLevel = descendantsOf(file, (node) => !ts.isFunctionLike(node))
    .filter(ts.isThrowStatement)
    .filter((statement) => wasReturn(statement) && document.spanInSource(spanOf(statement.expression)))
    .map(({ expression }) => expression);
  return [...ofTopLevel, ...returnedByEntry(file, plan)]
    .flatMap(alternativesOf)
    .flatMap((expression) => checkResult(valueOf(expression, checker), result));
}

export function writeMarks(file: ts.SourceFile, { stores }: ToolTypes, checker: ts.TypeChecker): Mark[] {
  if (!file.text.includes('set_content')) return [];
  return descendantsOf(file).flatMap((node) => {
    if (!ts.isCallExpression(node) || node.expression.getText() !== 'memory.set_content') return [];
    const [name, data] = node.arguments;
    const isOurs =
      checker.getSymbolAtLocation(node.expression)?.valueDeclaration?.getSourceFile().fileName ===
      SCHEMA_FILE;
    if (!isOurs || !name || !data || !ts.isStringLiteralLike(name)) return [];
    const shape = stores.get(name.text);
    return shape ? checkWrite(valueOf(data, checker), shape, name.text) : [];
  });
}

function alternativesOf(given: ts.Expression): ts.Expression[] {
  const node = withoutParentheses(given);
  return ts.isConditionalExpression(node) ? [node.whenTrue, node.whenFalse].flatMap(alternativesOf) : [node];
}

function valueOf(given: ts.Expression, checker: ts.TypeChecker): Value {
  const node = withoutParentheses(given);
  const span = spanOf(node);
  if (ts.isArrayLiteralExpression(node)) {
    const items = node.elements.filter((item) => !ts.isSpreadElement(item));
    return { ...span, kind: 'array', items: items.map((item) => valueOf(item, checker)) };
  }
  if (ts.isObjectLiteralExpression(node)) return objectOf(node, checker);
  if (node.kind === ts.SyntaxKind.NullKeyword) return { ...span, kind: 'null' };
  const isTyped = node.getSourceFile().fileName.endsWith('ts');
  if (!isTyped && !isTrusted(node, checker)) return span;
  const type = checker.getTypeAtLocation(node);
  const replaced = isTyped ? new Set<string>() : assignedNames(node.getSourceFile());
  return valueOfType(checker.getAwaitedType(type) ?? type, span, checker, replaced);
}

function objectOf(node: ts.ObjectLiteralExpression, checker: ts.TypeChecker): Value {
  const fields = new Map<string, Value>();
  let isWhole = true;
  for (const property of node.properties) {
    const { name } = property;
    if (!name || ts.isComputedPropertyName(name)) {
      // It may add any field, and replace those before it.
      fields.clear();
      isWhole = false;
    } else if (ts.isPropertyAssignment(property))
      fields.set(name.text, valueOf(property.initializer, checker));
    else if (ts.isShorthandPropertyAssignment(property))
      fields.set(name.text, valueOf(property.name, checker));
    else fields.set(name.text, spanOf(name));
  }
  const from = node.getStart();
  // Only the brace, so that the marks of its fields can be told apart.
  return fields.has('toJSON') ? spanOf(node) : { from, to: from + 1, kind: 'object', fields, isWhole };
}

function valueOfType(
  given: ts.Type,
  span: Span,
  checker: ts.TypeChecker,
  replaced: Set<string>,
  depth = 0,
): Value {
  const type = given.getNonNullableType();
  const inner = (each: ts.Type): Value => valueOfType(each, span, checker, replaced, depth + 1);
  if (depth > MAX_DEPTH) return span;
  if (type.isStringLiteral()) return { ...span, kind: 'string', literal: type.value };
  if (type.isNumberLiteral()) return { ...span, kind: 'number', literal: type.value };
  if (type.flags & ts.TypeFlags.StringLike) return { ...span, kind: 'string' };
  if (type.flags & ts.TypeFlags.NumberLike) return { ...span, kind: 'number' };
  if (type.flags & ts.TypeFlags.BooleanLike) return { ...span, kind: 'boolean' };
  if (type.isUnion()) {
    const kinds = new Set(type.types.map((each) => inner(each).kind));
    return { ...span, kind: kinds.size === 1 ? [...kinds][0] : undefined };
  }
  if (checker.isArrayType(type) || checker.isTupleType(type)) {
    const item = type.getNumberIndexType();
    return { ...span, kind: 'array', items: item ? [inner(item)] : [] };
  }
  const symbol = type.getSymbol();
  const isPlain = ((symbol?.flags ?? 0) & (ts.SymbolFlags.ObjectLiteral | ts.SymbolFlags.TypeLiteral)) !== 0;
  const properties = type.getProperties();
  // Anything fits `{}`.
  if (!isPlain || properties.length === 0 || type.getProperty('toJSON'))
    return { ...span, kind: KINDS_OF_CLASSES.get(symbol?.name) };
  const certain = properties.filter(
    ({ name, flags }) => !replaced.has(name) && !(flags & ts.SymbolFlags.Optional),
  );
  const fields = certain.map(
    (property) => [property.name, inner(checker.getTypeOfSymbol(property))] as const,
  );
  return { ...span, kind: 'object', fields: new Map(fields) };
}
