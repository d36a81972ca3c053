// What a server answers to `tools/list` and `tools/call`, in either language.
import { callAsModel } from '../../../call/batch.ts';
import { emptyEnvironment, type Effects, type Environment } from '../../../call/environment.ts';
import { withoutSecrets } from '../../../call/redact-run.ts';
import { blankRun, failed } from '../../../call/run-record.ts';
import { listed } from '../../../formats/servers/served.ts';
import { routeOutput } from '../../../runtime/outputs.ts';
import { secretHider } from '../../../runtime/secrets.ts';
import { isObject, own } from '../../../tool/json.ts';
import type { Attempt, ErrorKind, JsonObject, Run, Tool } from '../../../tool/types.ts';
import { readCatalog } from './catalog.ts';
import { host } from './host.ts';
import { MemoryFile } from './memory-file.ts';
import { Settings } from './settings.ts';
import { checkerPool } from './validator.ts';

export interface CallRequest {
  name: string;
  argumentsText: string;
  /** Why the arguments cannot be trusted to be as they were sent. */
  argumentsFault?: string;
  meta: JsonObject;
}

/** Calls that name no session share this one. */
const DEFAULT_SESSION = 'default';

export class Service {
  readonly #tools: Map<string, Tool>;
  readonly #settings: Settings;

  static async open(): Promise<Service> {
    const { tools, problems } = await readCatalog();
    problems.forEach((problem) => host.log(problem));
    if (tools.size === 0) throw new Error('There is no tool to serve in the folder tools.');
    const service = new Service(tools);
    checkerPool.prepare();
    return service;
  }

  private constructor(tools: Map<string, Tool>) {
    this.#tools = tools;
    this.#settings = new Settings([...tools.values()]);
  }

  list(): { tools: object[] } {
    return { tools: [...this.#tools.values()].map((tool) => listed(tool, () => undefined)) };
  }

  /** An error is a fault of the request. A tool's failure is a result, which the model gets to read. */
  async call(
    { name, argumentsText, argumentsFault, meta }: CallRequest,
    signal: AbortSignal,
  ): Promise<Attempt<object, string>> {
    const tool = this.#tools.get(name);
    if (!tool) return { ok: false, error: `There is no tool named ${JSON.stringify(name.slice(0, 200))}.` };
    const { 'toolwright/context': context = {}, 'toolwright/metadata': metadata = {} } = meta;
    const { 'toolwright/session': sessionId = DEFAULT_SESSION } = meta;
    if (!isObject(context) || !isObject(metadata) || typeof sessionId !== 'string') {
      const error =
        'In _meta, toolwright/context and toolwright/metadata must be objects, and toolwright/session text.';
      return { ok: false, error };
    }
    const given = { ...emptyEnvironment(), context, metadata, sessionInfo: { sessionId } };
    const path = this.#settings.valueOf('TOOLWRIGHT_MEMORY_FILE') ?? 'memory.json';
    const memory = new MemoryFile(path, tool, { session: sessionId, user: userOf(metadata) });
    const refuse = (kind: ErrorKind, message: string): Run =>
      withoutSecrets(failed(blankRun(given), { kind, message }), secretHider(this.#settings.secrets));
    const run = argumentsFault
      ? refuse('arguments', argumentsFault)
      : await this.#run(tool, argumentsText, given, memory, signal).catch((error: unknown) =>
          refuse('unavailable', (error as Error).message),
        );
    for (const warning of run.warnings) host.log(`${name} warning: ${warning}`);
    if (run.error)
      host.log(`${name} failed${run.error.line ? ` at line ${run.error.line}` : ''}: ${run.error.message}`);
    return { ok: true, value: resultOf(tool, run) };
  }

  /** Rejects if the memory file cannot be read or written. */
  async #run(
    tool: Tool,
    argumentsText: string,
    given: Environment,
    memory: MemoryFile,
    signal: AbortSignal,
  ): Promise<Run> {
    const stores = tool.source?.includes('memory') ? memory.read() : {};
    const environment = { ...given, ...this.#settings.variablesFor(tool), memory: stores };
    const writes: Effects['writes'] = [];
    const run = await callAsModel(tool, argumentsText, environment, {
      signal,
      alsoHidden: this.#settings.secrets,
      onLog: ({ level, message }) => host.log(`${tool.name} ${level}: ${message}`),
      onEffects: (effects) => writes.push(...effects.writes),
    });
    memory.commit(writes);
    return run;
  }
}

/** As on the page. */
function userOf(metadata: JsonObject): string {
  const id = own(metadata, 'user_id') ?? own(metadata, 'userId');
  return typeof id === 'string' || typeof id === 'number' ? String(id) : 'anonymous';
}

/** The content is all that a model reads. What is private to the application goes in `_meta`. */
function resultOf(tool: Tool, { ok, output, forModel, artifacts, context, warnings, error }: Run): object {
  const forAgent = output !== undefined && !tool.batch && routeOutput(tool, output).forAgent;
  return {
    content: [{ type: 'text', text: forModel }],
    ...(isObject(forAgent) && { structuredContent: forAgent }),
    isError: !ok,
    _meta: {
      'toolwright/artifacts': artifacts,
      'toolwright/context': context,
      'toolwright/warnings': warnings,
      ...(error && { 'toolwright/error': error }),
    },
  };
}
