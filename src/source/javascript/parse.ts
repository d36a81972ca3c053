import { tsPlugin } from '@sveltejs/acorn-typescript';
import { Parser, type Options, type Program } from 'acorn';
import { transform } from 'sucrase';

export class SourceError extends Error {
  readonly line: number | undefined;
  /** From 0. */
  readonly column: number | undefined;

  constructor(message: string, line?: number, column?: number) {
    super(message);
    this.line = line;
    this.column = column;
  }
}

/** A sloppy-mode script that may also import, export, await and return at its top level. */
const OPTIONS: Options = {
  ecmaVersion: 2025,
  sourceType: 'script',
  allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
  allowReturnOutsideFunction: true,
  locations: true,
  ranges: true,
};

export const TypeScriptParser = Parser.extend(tsPlugin());

/** @throws SourceError */
export function parseJavaScript(code: string): Program {
  return located(() => Parser.parse(code, OPTIONS));
}

/** TypeScript as JavaScript, with every line where it was. @throws SourceError */
export function stripTypes(source: string): string {
  if (/\b(namespace|module)\s+[\w$.]+\s*\{/.test(source)) refuseNamespaces(source);
  return located(() => transform(source, { transforms: ['typescript'], disableESTransforms: true }).code);
}

interface TypeScriptNode {
  type: string;
  declare?: boolean;
  declaration?: TypeScriptNode | null;
  body?: TypeScriptNode | TypeScriptNode[];
  loc: { start: { line: number; column: number } };
}

/** Sucrase drops a namespace without a word, even one that holds values. */
function refuseNamespaces(source: string): void {
  const { body } = located(() => TypeScriptParser.parse(source, { ...OPTIONS, sourceType: 'module' }));
  for (const statement of body as unknown as TypeScriptNode[]) {
    const node = statement.declaration ?? statement;
    if (node.type !== 'TSModuleDeclaration' || !holdsValues(node)) continue;
    const { line, column } = node.loc.start;
    throw new SourceError(
      'A namespace that holds values is not supported. Use a plain object.',
      line,
      column,
    );
  }
}

function holdsValues(statement: TypeScriptNode): boolean {
  const node = statement.declaration ?? statement;
  if (node.declare || ['TSInterfaceDeclaration', 'TSTypeAliasDeclaration'].includes(node.type)) return false;
  return node.type.startsWith('TSModule') ? [node.body ?? []].flat().some(holdsValues) : true;
}

function located<Result>(parse: () => Result): Result {
  try {
    return parse();
  } catch (error) {
    if (error instanceof RangeError) throw new SourceError('The code is nested too deeply to be read.');
    const { message, loc } = error as Error & { loc?: { line: number; column: number } };
    throw new SourceError(message.replace(/ \(\d+:\d+\)$/, ''), loc?.line, loc?.column);
  }
}
