// Pyright and Ruff, for Python.
import { format, initSync } from '@wasm-fmt/ruff_fmt/web';
import type * as Lsp from 'vscode-languageserver-protocol';
import { loadOnce } from '../../sandbox/workers/load-once.ts';
import { parsePython } from '../../source/parameters/python/tree.ts';
import { modulesToFetch, topOf } from '../../source/python-packages.ts';
import { STANDARD_MODULES } from '../../source/python-standard-modules.ts';
import { Document, HIDDEN } from '../document.ts';
import { LINE_WIDTH, type LanguageService, type Location, type Program } from '../service.ts';
import { sourcesOf } from '../sources.ts';
import { typesOf, type ToolTypes } from '../tool-types.ts';
import { OWN_SOURCE, type Archive, type Code, type Findings, type Questions } from '../types.ts';
import {
  completionsOf,
  describe,
  hoverAt,
  itemNamed,
  itemsAt,
  signatureAt,
  type AskAt,
} from './assistance.ts';
import { unusedStandIn, withDollars, withoutDollars } from './dollars.ts';
import { markOf } from './marks.ts';
import { WheelSources } from './packages.ts';
import { positionAt, spanOf } from './positions.ts';
import { Pyright, SITE_PACKAGES, pathOf, uriOf, type Connect } from './pyright.ts';
import { INPUTS, TYPES, inputNamesOf, stubsOf } from './stubs.ts';
import { dollarEdits, inputEdits, readTool } from './tool-document.ts';
import { ValueCheck } from './values.ts';

export interface PythonSetup {
  pyright: Blob;
  ruff: Blob;
}

/** Python has these, and Pyodide leaves them out. */
const LACKING_MODULES = new Set(
  `antigravity curses dbm ensurepip fcntl grp idlelib msvcrt nt pty pwd readline resource syslog termios tkinter tty
  turtle turtledemo venv winreg winsound`.split(/\s+/),
);

const isToolSource = (path: string): boolean => path === OWN_SOURCE || path.startsWith(':');
const fileNameOf = (path: string): string =>
  `/project/${isToolSource(path) ? `${HIDDEN}${path.slice(1)}__.py` : path}`;

export class PythonService implements LanguageService {
  readonly #pyright: () => Promise<Pyright>;
  readonly #loadRuff: () => Promise<unknown>;
  readonly #wheels = new WheelSources();

  constructor({ pyright, ruff }: PythonSetup, connect: Connect) {
    this.#pyright = loadOnce(async () => Pyright.start(await pyright.text(), connect));
    this.#loadRuff = loadOnce(async () => initSync(await ruff.arrayBuffer()));
  }

  async format(source: string): Promise<string> {
    await this.#loadRuff();
    const standIn = unusedStandIn(source);
    const text = withoutDollars(source, standIn);
    try {
      return withDollars(format(text, undefined, { line_width: LINE_WIDTH }), standIn);
    } catch (error) {
      const lineOfByte = (byte: number): number =>
        new TextEncoder()
          .encode(text)
          .slice(0, byte)
          .filter((each) => each === 10).length + 1;
      const message = String(error).replace(
        / at byte range (\d+)\.\.\d+/,
        (_, byte) => ` (line ${lineOfByte(Number(byte))})`,
      );
      throw new Error(message, { cause: error });
    }
  }

  async load(code: Code, packages: Archive[], question: keyof Questions): Promise<Program> {
    const pyright = await this.#pyright();
    const types = typesOf(code, 'python');
    const checks = new Map<string, ValueCheck>();
    const documents = new Map(
      Array.from(sourcesOf(code), ([path, source]) => {
        const { document, check } = prepare(path, source, code, types, question === 'marks');
        if (check) checks.set(path, check);
        return [path, document];
      }),
    );
    const byFileName = new Map(
      [...documents.values()].map((document) => [fileNameOf(document.path), document]),
    );
    const others = (code.project?.paths ?? []).filter((path) => path.endsWith('.py'));
    const files = new Map([
      ...(await this.#wheels.filesOf(packages)),
      ...others.map((path) => [fileNameOf(path), ''] as const),
      ...Object.entries(stubsOf(types)).map(([name, text]) => [fileNameOf(name), text] as const),
      ...Array.from(byFileName, ([fileName, { text }]) => [fileName, text] as const),
    ]);
    await pyright.setFiles(files);
    // A rename looks only into the files that are open or imported.
    for (const path of question === 'rename' ? documents.keys() : [code.path])
      await pyright.open(fileNameOf(path));

    const topsUnder = (folder: string): Set<string> =>
      new Set(
        [...files.keys()].flatMap((path) =>
          path.startsWith(`${folder}/`) ? topOfPath(path.slice(folder.length + 1)) : [],
        ),
      );
    const at =
      ({ path, text }: Document, offset: number): AskAt =>
      (method, more) =>
        pyright.request(`textDocument/${method}`, {
          textDocument: { uri: uriOf(fileNameOf(path)) },
          position: positionAt(text, offset),
          ...more,
        });
    const locate = (uri: string, range: Lsp.Range): Location => {
      const document = byFileName.get(pathOf(uri));
      if (document) return { document, ...spanOf(document.text, range) };
      return { document: uri.includes(INPUTS) || uri.includes(TYPES) ? 'input' : 'library', from: 0, to: 0 };
    };
    const definitions: Program['definitions'] = async (document, offset) =>
      ((await at(document, offset)<Lsp.Location[]>('definition')) ?? []).map(({ uri, range }) =>
        locate(uri, range),
      );

    async function marks(document: Document): Promise<Findings> {
      const { path, source, text } = document;
      await pyright.open(fileNameOf(path));
      const report = await at(document, 0)<{ items: Lsp.Diagnostic[] }>('diagnostic');
      const said = document.inSource(
        (report?.items ?? []).map(({ range, code: rule, message, severity }) => ({
          ...spanOf(text, range),
          rule: rule?.toString(),
          message: withDollars(typeof message === 'string' ? message : message.value),
          isNote: (severity ?? 1) > 2,
        })),
      );
      const around = {
        source,
        everything: [...documents.values()].map((each) => each.source).join('\n'),
        module: path === OWN_SOURCE ? parsePython(source, { isTolerant: true }) : undefined,
        types,
        ownModules: topsUnder('/project'),
        isKnownAt: async (offset: number) =>
          (await definitions(document, document.toText(offset))).length > 0,
      };
      const found = checks.get(path)?.marks(said.filter(({ isNote }) => isNote)) ?? [];
      for (const complaint of said) {
        const mark = complaint.isNote ? undefined : await markOf(complaint, around);
        if (mark && !found.some(({ from, to }) => from === mark.from && to === mark.to)) found.push(mark);
      }
      const unresolved = said
        .filter(({ rule }) => rule === 'reportMissingImports')
        .map(({ from, to }) => topOf(source.slice(from, to)));
      const wanted =
        unresolved.length > 0
          ? modulesToFetch({ ...code.tool, ...(path === OWN_SOURCE && { source }) }).map(topOf)
          : [];
      const held = topsUnder(SITE_PACKAGES);
      return {
        marks: found,
        missingPackages: [...new Set(unresolved)].filter((top) => wanted.includes(top) && !held.has(top)),
      };
    }

    return {
      documents,
      marks,
      definitions,
      async completions(document, offset) {
        const importable = new Set([...topsUnder('/project'), ...topsUnder(SITE_PACKAGES)]);
        return completionsOf(await itemsAt(at(document, offset)), document.text, offset, {
          favourites: new Set([...inputNamesOf(types), 'env', 'context', 'memory']),
          canImport: (module) =>
            importable.has(module) || (STANDARD_MODULES.has(module) && !LACKING_MODULES.has(module)),
        });
      },
      async describeCompletion(document, offset, label) {
        const item = itemNamed(await itemsAt(at(document, offset)), label);
        const resolved = item && (await pyright.request<Lsp.CompletionItem>('completionItem/resolve', item));
        return describe(resolved?.documentation);
      },
      hover: (document, offset) => hoverAt(at(document, offset), document.text),
      signature: (document, offset) => signatureAt(at(document, offset)),
      async rename(document, offset, name) {
        const found = await at(document, offset)<{ documentChanges: Lsp.TextDocumentEdit[] }>('rename', {
          newName: name,
        });
        return (found?.documentChanges ?? []).flatMap(({ textDocument, edits }) =>
          edits.map(({ range }) => ({ ...locate(textDocument.uri, range), insert: name })),
        );
      },
    };
  }
}

function prepare(
  path: string,
  source: string,
  { tool }: Code,
  types: ToolTypes,
  isForMarks: boolean,
): { document: Document; check?: ValueCheck } {
  if (path !== OWN_SOURCE && !(isForMarks && source.includes('set_content')))
    return { document: new Document(path, source, isToolSource(path) ? dollarEdits(source) : []) };
  const reading = readTool(tool, source);
  const check = isForMarks ? new ValueCheck(reading, types, path === OWN_SOURCE) : undefined;
  const { edits = [], notes } = path === OWN_SOURCE ? inputEdits(source, reading, types) : {};
  const dollars = path === OWN_SOURCE ? dollarEdits(source) : [];
  return {
    document: new Document(path, source, [...edits, ...dollars, ...(check?.edits ?? [])], notes),
    check,
  };
}

function topOfPath(path: string): string {
  return path.replace(/\/.*|\.pyi?$/, '');
}
