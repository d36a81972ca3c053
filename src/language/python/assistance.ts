// Completions, hovers and signatures, from Pyright's answers.
import type * as Lsp from 'vscode-languageserver-protocol';
import type { CompletionOption, Completions, Description, Signature, Span } from '../types.ts';
import { withDollars } from './dollars.ts';
import { spanOf } from './positions.ts';

/** Asks about one place in a document. */
export type AskAt = <Result>(method: string, more?: object) => Promise<Result | null>;

/** By the protocol's numbers for the kinds of completion. */
const ICONS: Record<number, string> = {
  2: 'method',
  3: 'function',
  7: 'class',
  9: 'namespace',
  10: 'property',
  14: 'keyword',
};
const FIRST_OF_IMPORT = /(^|\n)[ \t]*(import ([\w.]+( as \w+)?, *)*|from +)\w*$/;

export async function itemsAt(ask: AskAt): Promise<Lsp.CompletionItem[]> {
  return (await ask<Lsp.CompletionList>('completion'))?.items ?? [];
}

/** `canImport` is asked about top-level modules, since Pyright has stubs for many that a tool does not have. */
export function completionsOf(
  items: Lsp.CompletionItem[],
  text: string,
  at: number,
  { favourites, canImport }: { favourites: Set<string>; canImport: (module: string) => boolean },
): Completions {
  const before = text.slice(Math.max(0, at - 300), at);
  const word = /\p{ID_Continue}*$/u.exec(before)?.[0] ?? '';
  const isMember = before.charAt(before.length - word.length - 1) === '.';
  const [start] = items.flatMap(({ textEdit }) =>
    textEdit && 'range' in textEdit ? spanOf(text, textEdit.range).from : [],
  );
  const isInString = start !== undefined && start < at && /["']/.test(text.charAt(start));
  const offered = FIRST_OF_IMPORT.test(before) ? items.filter(({ label }) => canImport(label)) : items;

  const options = offered.map((item): CompletionOption => {
    const label = labelOf(item, isInString);
    // The first number of its sorting text is the rank of its group, from 0 to 11.
    const boost = !isMember && favourites.has(label) ? 10 : 9 - (parseInt(item.sortText ?? '') || 0);
    return {
      label,
      type: isInString ? 'text' : (ICONS[item.kind ?? 0] ?? 'variable'),
      boost: label.startsWith('_') ? -20 : boost,
    };
  });
  return { from: isInString ? start + 1 : at - word.length, options };
}

function labelOf({ label }: Lsp.CompletionItem, isInString: boolean): string {
  return withDollars(isInString ? label.replace(/^["']|["']$/g, '') : label);
}

export function itemNamed(items: Lsp.CompletionItem[], label: string): Lsp.CompletionItem | undefined {
  return items.find((item) => labelOf(item, false) === label);
}

/** Pyright gives a declaration, an empty line and then the docstring. */
export function describe(content: string | Lsp.MarkupContent | undefined): Description | undefined {
  const [code = '', ...paragraphs] = textOf(content).split('\n\n');
  return code ? { code, documentation: paragraphs.join('\n\n').trim() } : undefined;
}

export async function hoverAt(ask: AskAt, text: string): Promise<(Description & Span) | undefined> {
  const found = await ask<{ contents: Lsp.MarkupContent; range: Lsp.Range }>('hover');
  const description = describe(found?.contents);
  return found && description ? { ...description, ...spanOf(text, found.range) } : undefined;
}

export async function signatureAt(ask: AskAt): Promise<Signature | undefined> {
  const help = await ask<Lsp.SignatureHelp>('signatureHelp');
  const signature = help?.signatures[help.activeSignature ?? 0];
  if (!help || !signature) return undefined;
  const parameter = signature.parameters?.[signature.activeParameter ?? help.activeParameter ?? -1];
  return {
    code: withDollars(signature.label),
    documentation: textOf(parameter?.documentation) || textOf(signature.documentation),
    parameter: Array.isArray(parameter?.label)
      ? { from: parameter.label[0], to: parameter.label[1] }
      : undefined,
    overloads: help.signatures.length,
  };
}

function textOf(content: string | Lsp.MarkupContent | undefined): string {
  return withDollars(typeof content === 'object' ? content.value : (content ?? ''));
}
