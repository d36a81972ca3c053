// Stands for what cannot be had here. Start-up may build with it, and a tool that uses it fails by its name.
import type { Fields, Startup } from './startup.ts';

/** Why something is missing, and what follows from that. */
export interface Lack {
  reason: string;
  /**
   * `framework` only builds agents and servers, so start-up loses nothing by it. `reply` is a model's reply or a
   * request, which start-up may go on to read. `over` is a reply that never comes, since the tool is called instead.
   */
  kind: 'package' | 'framework' | 'reply' | 'over';
}

const NOT_PART = 'Toolwright stands in for the framework, and its stand-in does not have that.';
export const OF_FRAMEWORK: Lack = { kind: 'framework', reason: NOT_PART };

const SERVES = /\.(listen|serve|run_?server)$/;
const CALLS_MODEL =
  /\.((generate|stream)(Text|Object|Events|Content)?|invoke|batch|run|query|question|chat|callTool|listTools)$|\b(completions|messages|responses)\.(create|parse)$/;
const MAKES_TOOL = /\.(createTool|tool)$/;

const standIns = new WeakSet<object>();

interface Options {
  /** A module's: those of its exports that there are. Reading any other is no use of it yet. */
  exports?: Fields;
  /** It is what a call gave, and so may be a promise. */
  isResult?: boolean;
}

export function missing(
  startup: Startup,
  name: string,
  lack: Lack,
  { exports, isResult }: Options = {},
): Fields {
  const fail = (): never => startup.refuse(`${name} is not available. ${lack.reason}`);
  const build = (): void => void (startup.isCalling && fail());
  function read(): void {
    if (startup.isCalling || (lack.kind === 'package' && !startup.isLenient)) fail();
    if (lack.kind === 'framework') startup.warn(`Start-up skipped ${name}. ${lack.reason}`);
  }
  const settled = (): Promise<unknown> =>
    new Promise((resolve) => lack.kind === 'over' || resolve(missing(startup, name, lack)));

  /** A workflow's builder has a `then` of its own, which takes a step. */
  const then = (onValue: () => unknown, onError?: () => unknown): unknown =>
    lack.kind === 'framework' && (typeof onValue !== 'function' || standIns.has(onValue))
      ? missing(startup, `${name}.then()`, lack, { isResult: true })
      : settled().then(onValue, onError);

  const text = `<${name}, which is not available here>`;
  const special: Record<string | symbol, unknown> = {
    then: isResult ? then : undefined,
    toJSON: () => (read(), null),
    __esModule: undefined,
    [Symbol.for('nodejs.util.inspect.custom')]: () => text,
    [Symbol.hasInstance]: () => false,
    [Symbol.toPrimitive]: (hint: string) => (hint === 'number' ? read() : build(), text),
    *[Symbol.iterator]() {
      read();
      yield* [];
    },
    async *[Symbol.asyncIterator]() {
      read();
      await settled();
      yield* [];
    },
  };

  function call(values: unknown[]): unknown {
    build();
    if (MAKES_TOOL.test(name) && typeof values[0] === 'object') return values[0];
    let given = lack;
    if (SERVES.test(name)) startup.serve();
    else if (lack.kind === 'package') startup.warn(`Start-up skipped ${name}(). ${lack.reason}`);
    else if (lack.kind === 'framework' && CALLS_MODEL.test(name)) given = replyAt(startup, name);
    return missing(startup, `${name}()`, given, { isResult: true });
  }

  const proxy: Fields = new Proxy(function () {} as unknown as Fields, {
    get(target, key) {
      if (Object.hasOwn(special, key)) return special[key];
      if (typeof key === 'symbol') return undefined;
      if (exports && Object.hasOwn(exports, key)) return exports[key];
      if (key === 'prototype' || Object.prototype.propertyIsEnumerable.call(target, key)) return target[key];
      if (exports && key === 'default') return proxy;
      if (!exports) build();
      return missing(startup, `${name}.${key}`, lack);
    },
    apply: (_target, _owner, values) => call(values),
    construct(_target, values, subclass): object {
      call(values);
      return (subclass as unknown) === proxy
        ? missing(startup, `${name}()`, lack)
        : (Object.create(subclass.prototype as object) as object);
    },
  });
  standIns.add(proxy);
  return proxy;
}

export function replyAt(startup: Startup, name: string): Lack {
  return {
    kind: startup.reachModel(name) ? 'over' : 'reply',
    reason: 'No model is called while the code starts.',
  };
}

/** A stand-in for one of a framework's objects. What it does not have fails by name. */
export function partial<Value extends object>(startup: Startup, name: string, value: Value): Value {
  return new Proxy(value, {
    get: (target, key, receiver): unknown =>
      typeof key === 'symbol' || key in target || key === 'then' || key === 'toJSON'
        ? Reflect.get(target, key, receiver)
        : missing(startup, `${name}.${key}`, { kind: 'package', reason: NOT_PART }),
  });
}
