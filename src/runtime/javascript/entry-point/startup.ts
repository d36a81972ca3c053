// What the stand-ins for frameworks report to while a program starts: its tools, and where it would serve them.
import type { Place } from '../../../tool/types.ts';
import type { StartupHooks } from '../../../tool/program.ts';
import { RuleError } from '../../job.ts';
import { projectPlaces } from '../stack.ts';

export type Fields = Record<string, unknown>;

/** A tool, as its framework holds it. */
export interface RegisteredTool {
  /** Its name, description, schemas and annotations, under MCP's keys. A class sets them after it is registered. */
  fields: () => Fields;
  /** Absent if the framework leaves the call to its user. */
  call?: (input: never) => unknown;
  /** What the code holds of it. */
  handle?: unknown;
  /** The keys and variables that hold it. The first names a tool that has no name of its own. */
  holders: string[];
  /** Where the code stood when it was made, innermost first. */
  places: Required<Place>[];
  /** The parameters that had no value, of the function that made it. */
  placeholders: string[];
}

/** Ends a chat loop that comes before the tool's definition. */
const MAX_MODEL_CALLS = 20;

export class Startup implements StartupHooks {
  readonly tools: RegisteredTool[] = [];
  /** For servers that list their tools only when they are asked. */
  readonly listers: (() => Promise<unknown>)[] = [];
  /** What the top level has set going and has not awaited, such as `main()`. */
  readonly pending: unknown[] = [];
  readonly context: object;
  /** What is missing passes for an empty value, since no result will come of it. */
  readonly isLenient: boolean;
  isCalling = false;
  placeholders: string[] = [];
  isServer = false;
  isReady: () => boolean = () => false;
  onStop: (reason: 'server' | 'model') => void = () => undefined;
  readonly #warnings: string[];
  readonly #declarations = new Map<string, () => Fields>();
  #modelCalls = 0;

  constructor(context: object, warnings: string[], isLenient: boolean) {
    this.context = context;
    this.#warnings = warnings;
    this.isLenient = isLenient;
  }

  register(
    tool: Pick<RegisteredTool, 'fields' | 'call' | 'handle'>,
    places = currentPlaces(),
  ): RegisteredTool {
    const registered = { ...tool, holders: [], places, placeholders: this.placeholders };
    this.tools.push(registered);
    return registered;
  }

  /** A value that no stand-in has made is a tool if it has an `execute`, as in the calling rules. */
  held(holder: string, value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const { execute } = value as Fields;
    let tool = this.tools.findLast(({ handle }) => handle === value);
    if (!tool && typeof execute === 'function') {
      const call = (input: unknown): unknown => execute.call(value, input, this.context);
      tool = this.register({ fields: () => value as Fields, call, handle: value });
    }
    if (holder) tool?.holders.push(holder);
    return value;
  }

  named(holder: string, value: unknown): unknown {
    if (value) this.tools.findLast(({ handle }) => handle === value)?.holders.unshift(holder);
    return value;
  }

  started(value: unknown): unknown {
    if (value instanceof Promise) this.pending.push(value);
    return value;
  }

  declare(path: string, declarations: () => Fields): void {
    this.#declarations.set(path, declarations);
  }

  /** A top-level name of a module that has begun to run, exported or not. */
  declared(path: string, name: string): unknown {
    const all = this.#declarations.get(path)?.() ?? {};
    const read = (key: string): unknown => (all[key] as () => unknown)();
    try {
      // CommonJS may have a function only among its exports.
      return Object.hasOwn(all, name) ? read(name) : (read('default') as Fields)[name];
    } catch {
      // The module has not come to that line.
      return undefined;
    }
  }

  warn(text: string): void {
    if (!this.#warnings.includes(text)) this.#warnings.push(text);
  }

  refuse(message: string): never {
    // The code may well catch the error.
    this.warn(message);
    throw new RuleError('unavailable', message);
  }

  /** A model would call the tool from here. False if start-up must go on, since the code has yet to define it. */
  reachModel(name: string): boolean {
    if (this.isCalling)
      this.refuse(`${name} is not available here: a tool cannot call back to a model or a client.`);
    const isOver = ++this.#modelCalls > MAX_MODEL_CALLS || this.isReady();
    if (isOver) this.onStop('model');
    return isOver;
  }

  serve(): void {
    this.onStop('server');
  }
}

export function currentPlaces(): Required<Place>[] {
  return projectPlaces(String(new Error().stack));
}
