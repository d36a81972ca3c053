// Pyright and Ruff, for Python.
import { initSync } from '@wasm-fmt/ruff_fmt/web';
import type * as Lsp from 'vscode-languageserver-protocol';
import { loadOnce } from '../../sandbox/workers/load-once.ts';
import { STANDARD_MODULES } from '../../source/python-standard-modules.ts';
import type { Tool } from '../../tool/types.ts';
import type { Document } from '../document.ts';
import type { LanguageService, Location, Program } from '../service.ts';
import type { Archive, Code, Questions } from '../types.ts';
import {
  completionsOf,
  describe,
  hoverAt,
  itemNamed,
  itemsAt,
  signatureAt,
  type AskAt,
} from './assistance.ts';
import { formatPython } from './format.ts';
import { findingsOf } from './marks.ts';
import { WheelSources } from './packages.ts';
import { positionAt, spanOf } from './positions.ts';
import { Project, fileNameOf } from './project.ts';
import { Pyright, pathOf, uriOf, type Connect } from './pyright.ts';
import { INPUTS, TYPES, inputNamesOf } from './stubs.ts';
import { entryNameOf } from './tool-document.ts';

export interface PythonSetup {
  pyright: Blob;
  ruff: Blob;
}

/** Python has these, and Pyodide leaves them out. */
const LACKING_MODULES = new Set(
  `antigravity curses dbm ensurepip fcntl grp idlelib msvcrt nt pty pwd readline resource syslog termios tkinter tty
  turtle turtledemo venv winreg winsound`.split(/\s+/),
);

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
    return formatPython(source);
  }

  entryOf(tool: Tool): string | undefined {
    return entryNameOf(tool);
  }

  async load(code: Code, packages: Archive[], question: keyof Questions): Promise<Program> {
    const pyright = await this.#pyright();
    const project = new Project(code, await this.#wheels.filesOf(packages), question);
    await pyright.setFiles(project.files);
    // A rename looks only into the files that are open or imported.
    for (const path of question === 'rename' ? project.documents.keys() : [code.path])
      await pyright.open(fileNameOf(path));
    return programOf(pyright, project);
  }
}

function programOf(pyright: Pyright, project: Project): Program {
  function askAt({ path, text }: Document, offset: number): AskAt {
    const place = { textDocument: { uri: uriOf(fileNameOf(path)) }, position: positionAt(text, offset) };
    return (method, more) => pyright.request(`textDocument/${method}`, { ...place, ...more });
  }

  function locate(uri: string, range: Lsp.Range): Location {
    const document = project.byFileName.get(pathOf(uri));
    if (document) return { document, ...spanOf(document.text, range) };
    return { document: uri.includes(INPUTS) || uri.includes(TYPES) ? 'input' : 'library', from: 0, to: 0 };
  }

  async function definitions(document: Document, at: number): Promise<Location[]> {
    const found = await askAt(document, at)<Lsp.Location[]>('definition');
    return (found ?? []).map(({ uri, range }) => locate(uri, range));
  }

  return {
    documents: project.documents,
    definitions,
    async marks(document) {
      await pyright.open(fileNameOf(document.path));
      const report = await askAt(document, 0)<{ items: Lsp.Diagnostic[] }>('diagnostic');
      // Not by its definition: for an unknown name among arguments, Pyright gives that of the function.
      const isKnownAt = async (at: number): Promise<boolean> => {
        const found = await hoverAt(askAt(document, document.toText(at)), document.text);
        return found !== undefined && !/^(\(\w+\) )?([^\s:]+: )?Unknown$/.test(found.code);
      };
      return findingsOf(report?.items ?? [], document, project, isKnownAt);
    },
    async completions(document, at) {
      const importable = new Set([...project.modulesOf('project'), ...project.modulesOf('packages')]);
      return completionsOf(await itemsAt(askAt(document, at)), document.text, at, {
        favourites: new Set([...inputNamesOf(project.types), 'env', 'context', 'memory']),
        canImport: (module) =>
          importable.has(module) || (STANDARD_MODULES.has(module) && !LACKING_MODULES.has(module)),
      });
    },
    async describeCompletion(document, at, label) {
      const item = itemNamed(await itemsAt(askAt(document, at)), label);
      const resolved = item && (await pyright.request<Lsp.CompletionItem>('completionItem/resolve', item));
      return describe(resolved?.documentation);
    },
    hover: (document, at) => hoverAt(askAt(document, at), document.text),
    signature: (document, at) => signatureAt(askAt(document, at)),
    async rename(document, at, newName) {
      pyright.countOpenFilesAsOwn();
      const found = await askAt(document, at)<{ documentChanges: Lsp.TextDocumentEdit[] }>('rename', {
        newName,
      });
      return (found?.documentChanges ?? []).flatMap(({ textDocument, edits }) =>
        edits.map(({ range }) => ({ ...locate(textDocument.uri, range), insert: newName })),
      );
    },
  };
}
