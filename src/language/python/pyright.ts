// Pyright's browser build, run in this worker and spoken to in the Language Server Protocol.
import type { ProtocolConnection } from 'vscode-languageserver-protocol';
import { PYTHON_VERSION } from '../../call/packages/python/platform.ts';

import { foldersAbove } from '../../schema/paths.ts';

export type Connect = (port: MessagePort) => ProtocolConnection;

/** What its script leaves on the scope that it is given. */
interface Server {
  createBackgroundAnalysis(): unknown;
  reanalyze(): void;
  workspaceFactory: { items(): { service: { backgroundAnalysisProgram: { program: Analysed } } }[] };
  serverOptions: { serviceProvider: { fs(): { apply(files: Record<string, string | null>): void } } };
}

interface Analysed {
  getOpened(): { isTracked: boolean }[];
}

export const SITE_PACKAGES = `/venv/lib/python${PYTHON_VERSION}/site-packages`;

const CONFIGURATION = {
  typeshedPath: '/typeshed',
  typeCheckingMode: 'basic',
  pythonVersion: PYTHON_VERSION,
  pythonPlatform: 'Linux',
  venvPath: '/',
  venv: 'venv',
  extraPaths: ['src'],
  enableTypeIgnoreComments: true,
};

const CAPABILITIES = {
  workspace: { configuration: true },
  textDocument: {
    diagnostic: { dynamicRegistration: true },
    signatureHelp: {
      signatureInformation: {
        activeParameterSupport: true,
        parameterInformation: { labelOffsetSupport: true },
      },
    },
  },
};

export const uriOf = (path: string): string => `file://${path.split('/').map(encodeURIComponent).join('/')}`;
export const pathOf = (uri: string): string => decodeURIComponent(uri.replace('file://', ''));

export class Pyright {
  readonly #server: Server;
  readonly #connection: ProtocolConnection;
  /** What its file system has beside its own stubs. */
  #files = new Map<string, string>();
  /** What it was last told of each file that is open. That counts instead of the file. */
  readonly #opened = new Map<string, string>();
  #version = 0;

  private constructor(server: Server, connection: ProtocolConnection) {
    this.#server = server;
    this.#connection = connection;
  }

  static async start(script: string, connect: Connect): Promise<Pyright> {
    // The script expects a worker of its own, and a port has all that it uses of one.
    const { port1: scope, port2 } = new MessageChannel();
    // oxlint-disable-next-line typescript/no-implied-eval, typescript/no-unsafe-call -- It is the site's own file.
    new Function('self', script)(scope);
    scope.dispatchEvent(new MessageEvent('message', { data: { type: 'browser/boot', mode: 'foreground' } }));
    const { app: server } = scope as MessagePort & { app: Server };
    // A second worker would double the memory, and questions come one at a time.
    server.createBackgroundAnalysis = () => undefined;

    const connection = connect(port2);
    connection.onRequest('workspace/configuration', ({ items }: { items: unknown[] }) =>
      items.map(() => ({ autoImportCompletions: false, disableTaggedHints: true })),
    );
    for (const method of [
      'client/registerCapability',
      'client/unregisterCapability',
      'workspace/diagnostic/refresh',
    ])
      connection.onRequest(method, () => null);
    connection.listen();
    const rootUri = uriOf('/project');
    const files = {
      '/project/pyrightconfig.json': JSON.stringify(CONFIGURATION),
      [`${SITE_PACKAGES}/.keep`]: '',
    };
    await connection.sendRequest('initialize', {
      processId: null,
      // Marks are sorted by their words.
      locale: 'en',
      rootUri,
      workspaceFolders: [{ uri: rootUri, name: 'project' }],
      capabilities: CAPABILITIES,
      initializationOptions: { files },
    });
    await connection.sendNotification('initialized', {});
    return new Pyright(server, connection);
  }

  /** Makes these its files. A file that comes or goes has it read everything again, and an edit only what it touches. */
  async setFiles(files: Map<string, string>): Promise<void> {
    const gone = [...this.#files.keys()].filter((path) => !files.has(path));
    const changed = [...files].filter(([path, text]) => this.#files.get(path) !== text);
    const isEdit =
      gone.length === 0 &&
      changed.every(([path]) => this.#files.has(path) && !path.startsWith(SITE_PACKAGES));
    this.#files = files;
    const written = [...foldersLeftEmpty(gone, files), ...gone].map((path) => [path, null] as const);
    this.#server.serverOptions.serviceProvider.fs().apply(Object.fromEntries(written));
    this.#server.serverOptions.serviceProvider.fs().apply(Object.fromEntries(changed));

    for (const path of gone.filter((each) => this.#opened.delete(each)))
      await this.#connection.sendNotification('textDocument/didClose', {
        textDocument: { uri: uriOf(path) },
      });
    for (const [path] of changed) if (isEdit || this.#opened.has(path)) await this.open(path);
    if (!isEdit) this.#server.reanalyze();
  }

  /** It answers only about files that are open. */
  async open(path: string): Promise<void> {
    const text = this.#files.get(path) ?? '';
    const earlier = this.#opened.get(path);
    if (earlier === text) return;
    this.#opened.set(path, text);
    const textDocument = { uri: uriOf(path), version: ++this.#version };
    await (earlier === undefined
      ? this.#connection.sendNotification('textDocument/didOpen', {
          textDocument: { ...textDocument, languageId: 'python', text },
        })
      : this.#connection.sendNotification('textDocument/didChange', {
          textDocument,
          contentChanges: [{ text }],
        }));
  }

  /** It takes a file that it first met through an import for a library's, and would rename nothing there. */
  countOpenFilesAsOwn(): void {
    for (const { service } of this.#server.workspaceFactory.items())
      for (const file of service.backgroundAnalysisProgram.program.getOpened()) file.isTracked = true;
  }

  request<Result>(method: string, parameters: object): Promise<Result | null> {
    return this.#connection.sendRequest(method, parameters);
  }
}

/** An empty folder would still count as a package. */
function foldersLeftEmpty(gone: string[], files: Map<string, string>): string[] {
  if (gone.length === 0) return [];
  const kept = new Set([...files.keys(), `${SITE_PACKAGES}/.keep`].flatMap(foldersAbove));
  return [...new Set(gone.flatMap(foldersAbove))].filter((folder) => !kept.has(folder));
}
