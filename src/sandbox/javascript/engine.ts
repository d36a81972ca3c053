import {
  RELEASE_SYNC,
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten';
import { CappedMemory } from './capped-memory.ts';
import { text as guestScript } from './guest/main.ts?bundle';
import { TOOL_FILE, type Host } from './protocol.ts';

/** The parts of the Emscripten module that quickjs-emscripten keeps to itself. */
interface RawModule {
  _QTS_ExecutePendingJob: (runtime: number, maxJobs: number, contextOut: number) => number;
  _malloc: (bytes: number) => number;
}

type Promising = <Export extends (...values: never[]) => unknown>(
  wasmExport: Export,
) => (...values: Parameters<Export>) => Promise<ReturnType<Export>>;

/** With JSPI, wasm runs on a stack of its own, which is about twice as deep as a worker's. */
const { promising } = WebAssembly as { promising?: Promising };
/** Low enough that QuickJS throws a catchable error before the browser's stack ends. */
const STACK_BYTES = (promising ? 256 : 128) * 1024;
/** Promise jobs run in batches, so that an endless chain left behind by a finished tool does not hold up its result. */
const JOBS_PER_BATCH = 1000;

/** One QuickJS instance with the guest library loaded. Handles are never freed: `restore` wipes them all. */
export class Engine {
  readonly memory: CappedMemory;
  /** Answers the guest. Each run sets its own. */
  host: Host = () => 'null';
  readonly #context: QuickJSContext;
  readonly #guest: QuickJSHandle;
  readonly #runJobs: () => Promise<number> | number;
  #isBroken = false;

  static async create(wasmModule: WebAssembly.Module, zodScript?: string): Promise<Engine> {
    const memory = new CappedMemory();
    const quickjs = await newQuickJSWASMModuleFromVariant(
      newVariant(RELEASE_SYNC, { wasmModule, wasmMemory: memory.memory }),
    );
    return new Engine(
      quickjs.newContext(),
      (quickjs as unknown as { module: RawModule }).module,
      memory,
      zodScript,
    );
  }

  private constructor(context: QuickJSContext, raw: RawModule, memory: CappedMemory, zodScript?: string) {
    this.#context = context;
    this.memory = memory;

    const host = context.newFunction('host', (message, payload?: QuickJSHandle) =>
      context.newString(this.host(context.getString(message), payload && context.getString(payload))),
    );
    const connect = context
      .evalCode(`(() => { ${guestScript}; return bundled.connect })()`, 'toolwright.js', { type: 'global' })
      .unwrap();
    this.#guest = context.callFunction(connect, context.undefined, host).unwrap();
    if (zodScript) {
      const load = context.evalCode(`(URL, atob) => { ${zodScript}; return bundled.zod }`, 'toolwright.js', {
        type: 'global',
      });
      context.callMethod(this.#guest, 'loadZod', [load.unwrap()]);
    }
    context.runtime.setMaxStackSize(STACK_BYTES);

    const runtimePointer = (context.runtime as unknown as { rt: { value: number } }).rt.value;
    const contextOut = raw._malloc(4);
    const runJobs = promising ? promising(raw._QTS_ExecutePendingJob) : raw._QTS_ExecutePendingJob;
    this.#runJobs = () => runJobs(runtimePointer, JOBS_PER_BATCH, contextOut);
    memory.takeSnapshot();
  }

  get hasPendingJobs(): boolean {
    return this.#context.runtime.hasPendingJob();
  }

  /** Compiles the program and queues its start. Tool code only ever runs inside `runJobs`. */
  start(code: string, jobText: string, argumentsText: string): void {
    const context = this.#context;
    const compiled = context.evalCode(code, TOOL_FILE, { type: 'global' });
    const texts = [jobText, argumentsText, crypto.getRandomValues(new Uint32Array(4)).join()];
    if (compiled.error) context.callMethod(this.#guest, 'refuse', [compiled.error]);
    else
      context.callMethod(this.#guest, 'start', [
        compiled.value,
        ...texts.map((text) => context.newString(text)),
      ]);
  }

  fireTimer(id: number): void {
    this.#context.callMethod(this.#guest, 'fireTimer', [this.#context.newNumber(id)]);
  }

  async runJobs(): Promise<void> {
    await this.#runJobs();
  }

  /** After an exception on the host's side, the instance's stack pointer is not where the snapshot has it. */
  markBroken(): void {
    this.#isBroken = true;
  }

  /** Returns the instance to the state it had before any run. False if only a new one will do. */
  restore(): boolean {
    return !this.#isBroken && this.memory.restoreSnapshot();
  }
}
