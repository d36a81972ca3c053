// Completions, hovers and signatures, from TypeScript's answers.
import ts from 'typescript';
import type { CompletionOption, Completions, Description, Signature, Span } from '../types.ts';
import { readable } from './declarations.ts';
import { LACKING_GLOBALS } from './marks.ts';
import { spanOfText } from './syntax.ts';

const PREFERENCES: ts.UserPreferences = { includeCompletionsWithInsertText: true, quotePreference: 'single' };

/** Folders that hold only declarations. */
const NO_MODULES = ['@types', 'node_modules', 'typescript', 'undici-types'];

const ICONS: [kinds: RegExp, icon: string][] = [
  [/function/, 'function'],
  [/method/, 'method'],
  [/property|getter|setter/, 'property'],
  [/class/, 'class'],
  [/interface|type|enum/, 'type'],
  [/module|directory|script/, 'namespace'],
  [/keyword/, 'keyword'],
  [/string/, 'text'],
];

/** `favourites` are the tool's own globals, which come before the language's. */
export function completionsAt(
  service: ts.LanguageService,
  fileName: string,
  text: string,
  at: number,
  favourites: Set<string>,
): Completions | undefined {
  const found = service.getCompletionsAtPosition(fileName, at, PREFERENCES);
  if (!found) return undefined;
  const { entries, optionalReplacementSpan, isMemberCompletion } = found;
  const before = text.slice(Math.max(0, at - 300), at);
  const isPath = entries.some(({ kind }) => /external module|directory|script/.test(kind));
  const typed = isPath ? typedOfPath(before) : (/[\p{ID_Continue}$]*$/u.exec(before)?.[0] ?? '');
  const from = (isPath ? undefined : optionalReplacementSpan?.start) ?? at - typed.length;
  const isOffered = ({ name, kind, kindModifiers = '' }: ts.CompletionEntry): boolean => {
    if (isPath) return !NO_MODULES.includes(name);
    const isLacking = !isMemberCompletion && LACKING_GLOBALS.has(name) && kindModifiers.includes('declare');
    // In JavaScript, every word of the file is offered as a guess.
    return !isLacking && kind !== ts.ScriptElementKind.warning;
  };

  const options = entries
    .filter(isOffered)
    .map(({ name, kind, sortText, insertText, replacementSpan }): CompletionOption => {
      const isFavourite = !isMemberCompletion && favourites.has(name);
      return {
        label: name,
        type: ICONS.find(([kinds]) => kinds.test(kind))?.[1] ?? 'variable',
        boost: isFavourite ? 10 : 15 - (parseInt(sortText) || 20),
        edit:
          insertText?.includes('[') && replacementSpan
            ? { from: replacementSpan.start, insert: insertText }
            : undefined,
      };
    });
  return { from, options };
}

/** TypeScript offers the last step of a relative path, and other modules by their whole names. */
function typedOfPath(before: string): string {
  const specifier = before.replace(/^[^]*["'`]/, '');
  return specifier.startsWith('.') ? specifier.replace(/.*\//, '') : specifier;
}

export function describeCompletion(
  service: ts.LanguageService,
  fileName: string,
  at: number,
  label: string,
): Description | undefined {
  const details = service.getCompletionEntryDetails(
    fileName,
    at,
    label,
    undefined,
    undefined,
    PREFERENCES,
    undefined,
  );
  return details && details.kind !== ts.ScriptElementKind.keyword ? describe(details) : undefined;
}

export function hoverAt(
  service: ts.LanguageService,
  fileName: string,
  at: number,
): (Description & Span) | undefined {
  const info = service.getQuickInfoAtPosition(fileName, at);
  return info && { ...describe(info), ...spanOfText(info.textSpan) };
}

export function signatureAt(
  service: ts.LanguageService,
  fileName: string,
  at: number,
): Signature | undefined {
  // As when it is typed, so that the body of a callback is not taken for an argument.
  const help = service.getSignatureHelpItems(fileName, at, { triggerReason: { kind: 'retrigger' } });
  const item = help?.items[help.selectedItemIndex];
  if (!help || !item) return undefined;
  const labels = item.parameters.map(({ displayParts }) => textOf(displayParts));
  const index = item.isVariadic ? Math.min(help.argumentIndex, labels.length - 1) : help.argumentIndex;
  const from = [textOf(item.prefixDisplayParts), ...labels.slice(0, index).map((label) => `${label}, `)].join(
    '',
  ).length;
  const label = labels[index];
  return {
    code: textOf(item.prefixDisplayParts) + labels.join(', ') + textOf(item.suffixDisplayParts),
    documentation: textOf(item.parameters[index]?.documentation) || textOf(item.documentation),
    parameter: label === undefined ? undefined : { from, to: from + label.length },
    overloads: help.items.length,
  };
}

function describe({
  displayParts,
  documentation,
  tags = [],
}: Pick<ts.QuickInfo, 'displayParts' | 'documentation' | 'tags'>): Description {
  const told = tags.filter(({ name }) => ['param', 'returns', 'deprecated', 'throws'].includes(name));
  const lines = told.map(({ name, text }) => `@${name} ${textOf(text)}`);
  return {
    code: textOf(displayParts),
    documentation: [textOf(documentation), ...lines].filter(Boolean).join('\n'),
  };
}

function textOf(parts: ts.SymbolDisplayPart[] | undefined): string {
  return readable(ts.displayPartsToString(parts));
}
