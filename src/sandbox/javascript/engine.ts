import {
  RELEASE_SYNC,
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten';
import { CappedMemory } from './capped-memory.ts';
import { text as guestScript } from './guest/main.ts?bundle';
import { LIBRARIES } from './libraries.ts';
import { TOOL_FILE, type GuestMessage } from './protocol.ts';

/** The parts of the Emscripten module that quickjs-emscripten keeps to itself. */
interface RawModule {
  _QTS_ExecutePendingJob: (runtime: number, maxJobs: number, contextOut: number) => number;
  _malloc: (bytes: number) => number;
  _free: (pointer: number) => void;
  lengthBytesUTF8: (text: string) => number;
}

/** Gives bytes, or a value that JSON can hold. */
export type GuestHandler = (message: GuestMessage, payloads: (string | Uint8Array)[]) => unknown;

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
  answer: GuestHandler = () => null;
  readonly #context: QuickJSContext;
  readonly #raw: RawModule;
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
    this.#raw = raw;
    this.memory = memory;

    const host = context.newFunction('host', (message, ...payloads) => this.#serve(message, payloads));
    const main = context.callFunction(this.#compile(guestScript), context.undefined).unwrap();
    this.#guest = context.callMethod(main, 'connect', [host]).unwrap();
    if (zodScript) context.callMethod(this.#guest, 'loadZod', [this.#compile(zodScript)]).unwrap();
    context.runtime.setMaxStackSize(STACK_BYTES);

    const runtimePointer = (context.runtime as unknown as { rt: { value: number } }).rt.value;
    const contextOut = raw._malloc(4);
    const runJobs = promising ? promising(raw._QTS_ExecutePendingJob) : raw._QTS_ExecutePendingJob;
    this.#runJobs = () => runJobs(runtimePointer, JOBS_PER_BATCH, contextOut);
    memory.takeSnapshot(raw._malloc);
  }

  get hasPendingJobs(): boolean {
    return this.#context.runtime.hasPendingJob();
  }

  /** Compiles the program and queues its start. Tool code only ever runs inside `runJobs`. */
  start(code: string, jobText: string, argumentsText: string): void {
    const context = this.#context;
    const compiled = context.evalCode(code, TOOL_FILE, { type: 'global' });
    const texts = [jobText, argumentsText];
    if (compiled.error) context.callMethod(this.#guest, 'refuse', [compiled.error]);
    else
      context.callMethod(this.#guest, 'start', [
        compiled.value,
        ...texts.map((text) => context.newString(text)),
      ]);
  }

  /** Queues the callback of a timer or a request. */
  wake(id: number): void {
    this.#context.callMethod(this.#guest, 'wake', [this.#context.newNumber(id)]);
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

  /** Makes a function of a bundle, which takes the guest's core and gives the bundle's exports. */
  #compile(script: string): QuickJSHandle {
    const code = `(toolwrightCore) => { 'use strict'; ${script}; return bundled }`;
    this.#needRoomFor(code);
    return this.#context.evalCode(code, 'toolwright.js', { type: 'global' }).unwrap();
  }

  #serve(messageHandle: QuickJSHandle, payloadHandles: QuickJSHandle[]): QuickJSHandle {
    const context = this.#context;
    const message = JSON.parse(context.getString(messageHandle)) as GuestMessage;
    if (message.type === 'load') return this.#compile(LIBRARIES[message.library]);

    const payloads = payloadHandles.map((handle) =>
      context.typeof(handle) === 'string'
        ? context.getString(handle)
        : context.getArrayBuffer(handle).consume(({ value }) => value.slice()),
    );
    const answer = this.answer(message, payloads);
    const sent = answer instanceof Uint8Array ? answer : JSON.stringify(answer ?? null);
    this.#needRoomFor(sent);
    return typeof sent === 'string' ? context.newString(sent) : context.newArrayBuffer(sent.slice().buffer);
  }

  /** The bindings do not check that their own allocations succeed, and would write over address 0. */
  #needRoomFor(data: string | Uint8Array): void {
    const pointer = this.#raw._malloc(
      typeof data === 'string' ? this.#raw.lengthBytesUTF8(data) + 1 : data.length,
    );
    if (pointer === 0) throw new RangeError('Out of memory');
    this.#raw._free(pointer);
  }
}
