import ts from 'typescript';
import type { Span } from '../types.ts';

export function spanOf(node: ts.Node): Span {
  return { from: node.getStart(), to: node.end };
}

export function spanOfText({ start, length }: ts.TextSpan): Span {
  return { from: start, to: start + length };
}

export function descendantsOf(root: ts.Node, enters: (node: ts.Node) => boolean = () => true): ts.Node[] {
  const found: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    found.push(node);
    if (enters(node)) node.forEachChild(visit);
  };
  root.forEachChild(visit);
  return found;
}

/** The innermost node at this offset. */
export function nodeAt(parent: ts.Node, at: number): ts.Node {
  const inner = parent.forEachChild((node) => (node.getStart() <= at && at < node.end ? node : undefined));
  return inner ? nodeAt(inner, at) : parent;
}

/** Those of a function or of the top level, and not of the functions inside. */
export function returnsOf(owner: ts.Node): ts.ReturnStatement[] {
  return descendantsOf(owner, (node) => !ts.isFunctionLike(node)).filter(ts.isReturnStatement);
}

export function withoutParentheses(node: ts.Expression): ts.Expression {
  return ts.isParenthesizedExpression(node) ? withoutParentheses(node.expression) : node;
}

const assignedByFile = new WeakMap<ts.SourceFile, Set<string>>();

/** The variables and properties that the file assigns to, other than where it declares them. */
export function assignedNames(file: ts.SourceFile): Set<string> {
  const names = assignedByFile.get(file) ?? new Set(descendantsOf(file).flatMap(assignedBy));
  assignedByFile.set(file, names);
  return names;
}

function assignedBy(node: ts.Node): string[] {
  if (ts.isForInStatement(node) || ts.isForOfStatement(node)) return namesIn(node.initializer);
  if (!ts.isBinaryExpression(node)) return [];
  const { kind } = node.operatorToken;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment
    ? namesIn(node.left)
    : [];
}

function namesIn(target: ts.Node): string[] {
  if (ts.isIdentifier(target)) return [target.text];
  if (ts.isPropertyAccessExpression(target)) return [target.name.text];
  if (ts.isElementAccessExpression(target))
    return ts.isStringLiteralLike(target.argumentExpression) ? [target.argumentExpression.text] : [];
  const isPattern = ts.isArrayLiteralExpression(target) || ts.isObjectLiteralExpression(target);
  return isPattern ? descendantsOf(target).flatMap((node) => (ts.isIdentifier(node) ? node.text : [])) : [];
}
