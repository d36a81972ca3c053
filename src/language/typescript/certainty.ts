// Which of TypeScript's complaints about plain JavaScript are sure to be mistakes.
import ts from 'typescript';
import { SCHEMA_FILE } from './declarations.ts';
import { assignedNames, withoutParentheses } from './syntax.ts';

export const UNKNOWN_NAME = [
  2304, 2552, 2580, 2581, 2582, 2583, 2584, 2591, 2592, 2593, 2662, 2663, 2867, 2868, 18004,
];
const UNKNOWN_PROPERTY = [2339, 2550, 2551, 2568];
const MISSPELT_PROPERTY = [2551, 2568];
const NOT_CALLABLE = 2349;
const ALWAYS_FAILS = [
  // A constant is assigned to, or a name is declared twice or used too early.
  2588, 2632, 2451, 2448, 2449,
  // A module, or what is imported from it, is missing.
  2307, 2305, 2459, 2460, 2613, 2614, 2724,
  // `await`, `break` or `continue` is out of place, or a constant has no value.
  1308, 1104, 1105, 1107, 1155,
];

/** `node` is where the complaint starts. */
export function isSurelyWrong({ code }: ts.Diagnostic, node: ts.Node, checker: ts.TypeChecker): boolean {
  if (ALWAYS_FAILS.includes(code)) return true;
  const assigned = assignedNames(node.getSourceFile());
  // In sloppy mode an assignment makes a global.
  if (UNKNOWN_NAME.includes(code)) return ts.isIdentifier(node) && !assigned.has(node.text);
  if (code === NOT_CALLABLE) {
    const callee = ts.isPropertyAccessExpression(node.parent) ? node.parent : node;
    return isTrusted(callee, checker) && membersOf(callee, checker).every(isPrimitive);
  }
  if (!UNKNOWN_PROPERTY.includes(code)) return false;

  const { parent } = node;
  const name = ts.isStringLiteralLike(node) ? node.text : node.getText();
  const owner = ownerOf(parent);
  if (!owner || assigned.has(name) || !isTrusted(owner, checker)) return false;
  if (ts.isBindingElement(parent) && parent.initializer) return false;
  const members = membersOf(owner, checker);
  if (members.some((type) => checker.getApparentType(type).getProperty(name))) return false;
  if (members.every(isFromSchema)) return true;
  // Reading what is not there is how code tests for it, and errors often carry more than their class says.
  if (!members.every(isBuiltIn)) return false;
  const isCalled = ts.isCallExpression(parent.parent) && parent.parent.expression === parent;
  const isPromise = members.every((type) => type.getSymbol()?.name === 'Promise');
  return (
    isPromise || ((isCalled || MISSPELT_PROPERTY.includes(code)) && !isTestedFor(name, node.getSourceFile()))
  );
}

/** The type of this expression follows from declarations, and not from a first value that may have been replaced. */
export function isTrusted(given: ts.Node, checker: ts.TypeChecker, depth = 0): boolean {
  const node = ts.isExpression(given) ? withoutParentheses(given) : given;
  const assigned = assignedNames(node.getSourceFile());
  if (ts.isPropertyAccessExpression(node))
    return !assigned.has(node.name.text) && isTrusted(node.expression, checker, depth);
  if (ts.isAwaitExpression(node)) return isTrusted(node.expression, checker, depth);
  if (ts.isElementAccessExpression(node) || ts.isCallExpression(node))
    return !isOwnContainer(node.expression, checker) && isTrusted(node.expression, checker, depth);
  if (ts.isObjectBindingPattern(node)) return isTrustedDeclaration(node.parent, checker, depth);
  if (!ts.isIdentifier(node)) return node.kind !== ts.SyntaxKind.ThisKeyword;

  const declaration = checker.getSymbolAtLocation(node)?.valueDeclaration;
  return !assigned.has(node.text) && (!declaration || isTrustedDeclaration(declaration, checker, depth));
}

/** A list or a map, or a method of one, whose items TypeScript takes to be like its first. */
function isOwnContainer(node: ts.Expression, checker: ts.TypeChecker): boolean {
  const owner = ts.isPropertyAccessExpression(node) ? node.expression : node;
  const declaration = checker.getSymbolAtLocation(owner)?.valueDeclaration;
  const value = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  return !!value && (ts.isArrayLiteralExpression(value) || /^new (Map|Set)\b/.test(value.getText()));
}

function isTrustedDeclaration(declaration: ts.Node, checker: ts.TypeChecker, depth: number): boolean {
  if (depth > 10) return false;
  if (ts.isParameter(declaration)) return !declaration.initializer || !!ts.getJSDocType(declaration);
  if (ts.isBindingElement(declaration)) {
    const pattern = declaration.parent;
    const isOfAny = (checker.getTypeAtLocation(pattern).flags & ts.TypeFlags.Any) !== 0;
    return !isOfAny && !declaration.initializer && isTrustedDeclaration(pattern.parent, checker, depth + 1);
  }
  const value = ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  return !value || isTrusted(value, checker, depth + 1);
}

function ownerOf(access: ts.Node): ts.Node | undefined {
  if (ts.isPropertyAccessExpression(access) || ts.isElementAccessExpression(access)) return access.expression;
  return ts.isBindingElement(access) ? access.parent : undefined;
}

function membersOf(node: ts.Node, checker: ts.TypeChecker): ts.Type[] {
  const type = checker.getTypeAtLocation(node).getNonNullableType();
  return type.isUnion() ? type.types : [type];
}

function isPrimitive({ flags }: ts.Type): boolean {
  return (flags & (ts.TypeFlags.StringLike | ts.TypeFlags.NumberLike | ts.TypeFlags.BooleanLike)) !== 0;
}

function filesOf(type: ts.Type): ts.SourceFile[] {
  return type.getSymbol()?.declarations?.map((declaration) => declaration.getSourceFile()) ?? [];
}

function isFromSchema(type: ts.Type): boolean {
  return filesOf(type).some(({ fileName }) => fileName === SCHEMA_FILE);
}

/** Of the language, of Node, or of a module whose exports are known. */
function isBuiltIn(type: ts.Type): boolean {
  if (['Object', 'Function', 'Error'].includes(type.getSymbol()?.name ?? '')) return false;
  return isPrimitive(type) || filesOf(type).some(({ isDeclarationFile }) => isDeclarationFile);
}

/** As in `if (text.trimLeft)`, `typeof list.flat` and `'at' in list`. */
function isTestedFor(name: string, { text }: ts.SourceFile): boolean {
  const word = name.replace(/[^\w]/g, '.');
  return new RegExp(
    `typeof [\\w$.]+\\.${word}\\b|\\.${word}\\s*(&&|\\?)|if \\(!?[\\w$.]+\\.${word}\\)|["']${word}["'] in`,
  ).test(text);
}
