import ts from 'typescript';
import { adviceOnModule } from '../../runtime/javascript/modules.ts';
import { adviceOnGlobal } from '../../sandbox/javascript/guest/missing-globals.ts';
import { isRelative } from '../../schema/paths.ts';
import { isFromNpm, isNodeModule, packageNameOf } from '../../source/javascript/specifiers.ts';
import { fileEntryOf } from '../../tool/entry.ts';
import type { Tool } from '../../tool/types.ts';
import type { Findings, Mark } from '../types.ts';
import { UNKNOWN_NAME, isSurelyWrong } from './certainty.ts';
import { readable } from './declarations.ts';
import { STAND_INS } from './library.ts';
import { assignedNames, descendantsOf, nodeAt, spanOf } from './syntax.ts';

/** The declarations of the language and of Node have these, and the sandbox does not. */
export const LACKING_GLOBALS = new Set(
  `Atomics gc PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver PerformanceObserverEntryList
  PerformanceResourceTiming ReadableByteStreamController ReadableStreamBYOBReader ReadableStreamBYOBRequest
  ReadableStreamDefaultController ReadableStreamDefaultReader TransformStreamDefaultController
  WritableStreamDefaultController WritableStreamDefaultWriter MessageEvent WebSocket EventSource`.split(
    /\s+/,
  ),
);

const MISSING_MODULE = [2307, 2580, 2591, 2792, 2882];
const MISSING_EXPORT = [2305, 2614, 2724, 1192];
const MAY_BE_MISSING = [2531, 2532, 2533, 2721, 2722, 2723, 18047, 18048, 18049];
/** Octal literals and escapes, which sloppy mode allows. */
const ONLY_STRICT = [1121, 1487, 1488, 1489];
/** The sandbox runs any syntax, whatever a file's ending, and allows sloppy code and names with no type. */
const ALLOWED = [
  1100, 1101, 1102, 1202, 1203, 1210, 1212, 1213, 1214, 1215, 1250, 1262, 1309, 1378, 1432, 1470, 2410, 2683,
  2306,
];
const isImplicitAny = (code: number): boolean =>
  code >= 7005 && code <= 7057 && ![7027, 7028, 7029, 7030].includes(code);

interface Checking {
  service: ts.LanguageService;
  checker: ts.TypeChecker;
  file: ts.SourceFile;
  tool: Tool;
  /** The packages that have been downloaded. */
  packages: Set<string>;
}

/** Their offsets are the file's. */
export function marksOf(checking: Checking): Findings {
  const { service, checker, file } = checking;
  const comments = ts.getLeadingCommentRanges(file.text, 0) ?? [];
  const asksForAll = comments.some(({ pos, end }) => /^\/\/\s*@ts-check\b/.test(file.text.slice(pos, end)));
  const isTyped = asksForAll || /\.[cm]?ts$/.test(file.fileName);
  const marks = service
    .getSyntacticDiagnostics(file.fileName)
    .filter(({ code }) => !ONLY_STRICT.includes(code))
    .map((diagnostic) => markOf(diagnostic));
  const missingPackages = new Set<string>();

  for (const diagnostic of service.getSemanticDiagnostics(file.fileName)) {
    const { code, start = 0 } = diagnostic;
    const node = nodeAt(file, start);
    // What starts before its node is in a comment.
    if (ALLOWED.includes(code) || (!isTyped && node.getStart() !== start)) continue;
    if (ts.isStringLiteralLike(node) && MISSING_MODULE.includes(code)) {
      const name = packageNameOf(node.text) ?? '';
      if (!isFromNpm(node.text, checking.tool)) marks.push(...importMarks(node, checking));
      else if (!checking.packages.has(name)) missingPackages.add(name);
    } else if (isMistake(diagnostic, node)) {
      marks.push(UNKNOWN_NAME.includes(code) ? unknownName(diagnostic, node) : markOf(diagnostic));
    }
  }
  return { marks: [...marks, ...lackingGlobals(file, checker)], missingPackages: [...missingPackages] };

  function isMistake(diagnostic: ts.Diagnostic, node: ts.Node): boolean {
    const { code } = diagnostic;
    if (MISSING_EXPORT.includes(code) && STAND_INS.includes(moduleAround(node) ?? '')) return false;
    if (UNKNOWN_NAME.includes(code) && isTestedWithTypeof(node.getText(), file)) return false;
    if (isUnknownKey(diagnostic, node)) return true;
    return isTyped ? !isImplicitAny(code) : isSurelyWrong(diagnostic, node, checker);
  }

  /** As in `input["cty"]`, which TypeScript tells only as an implicit `any`. */
  function isUnknownKey(diagnostic: ts.Diagnostic, node: ts.Node): boolean {
    if (diagnostic.code !== 7053) return false;
    const end = (diagnostic.start ?? 0) + (diagnostic.length ?? 0);
    const access = ts.findAncestor(node, (each) => each.end === end);
    const key = access && ts.isElementAccessExpression(access) ? access.argumentExpression : undefined;
    return !!key && ts.isStringLiteralLike(key) && isSurelyWrong({ ...diagnostic, code: 2339 }, key, checker);
  }
}

function markOf({ start = 0, length = 0, messageText, code }: ts.Diagnostic): Mark {
  // The first line of this one is about the implicit `any`, and the second names the property.
  const text = code === 7053 && typeof messageText === 'object' ? messageText.next?.[0] : messageText;
  const message = readable(ts.flattenDiagnosticMessageText(text, '\n'));
  const isAboutNull =
    MAY_BE_MISSING.includes(code) ||
    /Type '(undefined|null)' is not assignable.*$/.test(message.split('\n').slice(1).join('\n'));
  return { from: start, to: start + length, severity: isAboutNull ? 'warning' : 'error', message };
}

/** TypeScript's own advice is about its settings, which a tool does not have. */
function unknownName(diagnostic: ts.Diagnostic, node: ts.Node): Mark {
  const mark = markOf(diagnostic);
  const advice = adviceOnGlobal(node.getText());
  const message = advice
    ? `Cannot find name '${node.getText()}'. ${advice}`
    : mark.message.replace(/ Do you need to .*/, '');
  return { ...mark, message };
}

/** For a module that is no npm package, and that TypeScript did not find. */
function importMarks(specifier: ts.StringLiteralLike, { tool, file }: Checking): Mark[] {
  const { text: name, parent } = specifier;
  const mark = (message: string): Mark[] => [{ ...spanOf(specifier), severity: 'error', message }];
  const mayDoWithout = ts.findAncestor(parent, ts.isTryStatement) !== undefined;
  if (mayDoWithout) return [];
  if (isRelative(name)) return mark(`The file "${name}" was not found. Add it under Files.`);
  // Types are removed before a run, and a whole imported project fails only where it uses what is missing.
  const isOnlyTypes = ts.isImportDeclaration(parent) && !importsValues(parent, file);
  if (!isNodeModule(name) || isOnlyTypes || ts.isLiteralTypeNode(parent) || fileEntryOf(tool)) return [];
  return mark(`The module "${name}" is not available. ${adviceOnModule(name.replace(/^node:/, ''))}`);
}

function importsValues({ importClause }: ts.ImportDeclaration, file: ts.SourceFile): boolean {
  if (!importClause || !file.fileName.endsWith('ts')) return true;
  const names = descendantsOf(importClause).flatMap((node) => (ts.isIdentifier(node) ? node.text : []));
  return descendantsOf(file, (node) => !ts.isImportDeclaration(node) && !ts.isTypeNode(node)).some(
    (node) => ts.isIdentifier(node) && names.includes(node.text),
  );
}

function moduleAround(node: ts.Node): string | undefined {
  const specifier = ts.findAncestor(node, ts.isImportDeclaration)?.moduleSpecifier;
  return specifier && ts.isStringLiteral(specifier) ? specifier.text : undefined;
}

function isTestedWithTypeof(name: string, file: ts.SourceFile): boolean {
  return (
    file.text.includes('typeof') &&
    descendantsOf(file).some((node) => ts.isTypeOfExpression(node) && withoutSpace(node.expression) === name)
  );
}

const withoutSpace = (node: ts.Node): string => node.getText().replace(/[\s()]/g, '');

function lackingGlobals(file: ts.SourceFile, checker: ts.TypeChecker): Mark[] {
  return descendantsOf(file, (node) => !ts.isTypeNode(node)).flatMap((node) => {
    if (!ts.isIdentifier(node) || !LACKING_GLOBALS.has(node.text)) return [];
    const symbol = checker.getSymbolAtLocation(node);
    const isGlobal =
      symbol && symbol === checker.resolveName(node.text, undefined, ts.SymbolFlags.Value, false);
    const isOfLibrary = symbol?.valueDeclaration?.getSourceFile().fileName.startsWith('/node_modules/');
    if (
      !isGlobal ||
      !isOfLibrary ||
      isTestedWithTypeof(node.text, file) ||
      assignedNames(file).has(node.text)
    )
      return [];
    const message = `Cannot find name '${node.text}'. ${adviceOnGlobal(node.text) ?? ''}`.trim();
    return { ...spanOf(node), severity: 'error' as const, message };
  });
}
