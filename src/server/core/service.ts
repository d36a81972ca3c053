// What a server answers to `tools/list` and `tools/call`, in either language.
import { callAsModel } from '../../call/batch.ts';
import { emptyEnvironment, type Effects, type Environment } from '../../call/environment.ts';
import { withoutSecrets } from '../../call/redact-run.ts';
import { blankRun, failed } from '../../call/run-record.ts';
import { listed } from '../../formats/servers/served.ts';
import { noToolNamed, readMeta, resultOf } from '../../formats/servers/tool-call.ts';
import { secretRedactor, type Redact } from '../../runtime/secrets.ts';
import type { Result } from '../../schema/types.ts';
import { usesMemory } from '../../tool/state-use.ts';
import { withSharedStores } from '../../tool/stores.ts';
import type { ErrorKind, Run, Tool } from '../../tool/types.ts';
import { CallMemory } from './call-memory.ts';
import { Callers, type Caller, type CallRequest, type DefaultCaller } from './callers.ts';
import { readCatalog } from './catalog.ts';
import { ContextSeal } from './context-seal.ts';
import { checkerPool, serverEngines } from './engines.ts';
import { host } from './host.ts';
import { MemoryFile } from './memory-file.ts';
import { Settings } from './settings.ts';
import type { LockFailure } from './turns.ts';

interface Call {
  tool: Tool;
  argumentsText: string;
  environment: Environment;
  signal: AbortSignal;
}

interface Outcome {
  run: Run;
  /** Absent if the run failed. */
  effects?: Effects;
}

export class ToolService {
  readonly #tools: Map<string, Tool>;
  readonly #callers: Callers;
  readonly #settings: Settings;
  readonly #redact: Redact;
  readonly #file: MemoryFile;
  readonly #seal: ContextSeal;

  static async open(defaults: DefaultCaller): Promise<ToolService> {
    const { tools, problems } = await readCatalog();
    problems.forEach((problem) => host.log(problem));
    if (tools.size === 0) throw new Error('There is no tool to serve in the folder tools.');
    const service = new ToolService(tools, defaults);
    checkerPool.prepare();
    return service;
  }

  private constructor(tools: Map<string, Tool>, defaults: DefaultCaller) {
    this.#tools = tools;
    this.#callers = new Callers(defaults);
    this.#settings = new Settings([...tools.values()]);
    this.#redact = secretRedactor(this.#settings.secrets);
    this.#file = new MemoryFile(this.#settings.memoryPath);
    this.#seal = new ContextSeal(this.#file, this.#redact);
  }

  list(): { tools: object[] } {
    return { tools: [...this.#tools.values()].map((tool) => listed(tool, () => undefined)) };
  }

  /** An error means that the request was wrong. A tool's failure is a result, which the model gets to read. */
  async call(request: CallRequest, signal: AbortSignal): Promise<Result<object, string>> {
    const { name, argumentsText, argumentsError } = request;
    const tool = this.#tools.get(name);
    if (!tool) return { ok: false, error: noToolNamed(name) };
    const meta = readMeta(request.meta);
    if (!meta.ok) return meta;
    const context = this.#seal.open(meta.value.context);
    if (!context.ok) return context;

    const { metadata, session } = meta.value;
    const caller = this.#callers.identify(request, session, metadata);
    const environment = {
      ...emptyEnvironment(),
      ...this.#settings.variablesFor(tool),
      context: context.value,
      metadata,
      sessionInfo: { sessionId: caller.sessionId },
    };
    const { run, effects } = argumentsError
      ? this.#refusal('arguments', argumentsError)
      : await this.#runAndCommit({ tool, argumentsText, environment, signal }, caller).catch(
          (error: unknown) => this.#refusal('unavailable', (error as Error).message),
        );

    for (const warning of run.warnings) host.log(`${name} warning: ${warning}`);
    if (run.error)
      host.log(
        `${name} failed${run.error.line ? ` at line ${run.error.line}` : ''}${run.error.file ? ` of ${run.error.file}` : ''}: ${run.error.message}`,
      );
    return { ok: true, value: resultOf(run, await this.#seal.seal(effects?.context ?? context.value), tool) };
  }

  /** Runs that use memory take turns, as on the page. Rejects if the memory file cannot be read. */
  async #runAndCommit(call: Call, caller: Caller): Promise<Outcome> {
    const { turns } = this.#file;
    const { tool, signal } = call;
    const shared = withSharedStores(tool, [...this.#tools.values()]);
    if (!shared.ok) return this.#refusal('unavailable', shared.error);
    const memory = new CallMemory(this.#file, caller, shared.value);

    if (usesMemory(tool))
      return turns.take(
        async (lockFailure) => this.#commit(await this.#run(call, memory.read()), memory, lockFailure),
        signal,
      );
    // Code can reach `memory` without naming it.
    const outcome = await this.#run(call, {});
    if (!outcome.effects?.writes.length) return outcome;
    return turns.take((lockFailure) => this.#commit(outcome, memory, lockFailure));
  }

  async #run(
    { tool, argumentsText, environment, signal }: Call,
    memory: Environment['memory'],
  ): Promise<Outcome> {
    let effects: Effects | undefined;
    const run = await callAsModel(
      serverEngines,
      tool,
      argumentsText,
      { ...environment, memory },
      {
        signal,
        otherSecrets: this.#settings.secrets,
        onLog: ({ level, message }) => host.log(`${tool.name} ${level}: ${message}`),
        onEffects: (heard) => (effects = heard),
      },
    );
    return { run, effects: run.ok ? effects : undefined };
  }

  #commit({ run, effects }: Outcome, memory: CallMemory, lockFailure: LockFailure): Outcome {
    try {
      const warnings = this.#redact(memory.commit(effects?.writes ?? [], lockFailure));
      return { run: { ...run, warnings: [...run.warnings, ...warnings] }, effects };
    } catch (error) {
      const cause = (error as Error).message;
      return this.#refusal('unavailable', `The tool ran, but its changes to memory were not saved. ${cause}`);
    }
  }

  #refusal(kind: ErrorKind, message: string): Outcome {
    return { run: withoutSecrets(failed(blankRun(emptyEnvironment()), { kind, message }), this.#redact) };
  }
}
