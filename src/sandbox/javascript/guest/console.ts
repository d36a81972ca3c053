// First, because the formatter needs it while it loads.
import './placeholders.ts';
import { formatWithOptions, inspect, stripVTControlCharacters } from 'node-inspect-extracted';
import type { LogLevel } from '../../../tool/types.ts';
import type { Send } from '../protocol.ts';
import type { Core } from './core.ts';
import { FORMATTING } from './formatting.ts';
import { removePlaceholders } from './placeholders.ts';

removePlaceholders();
Object.defineProperty(inspect, FORMATTING, { value: { formatWithOptions, stripVTControlCharacters } });

Object.defineProperty(Error.prototype, inspect.custom, {
  value: withHeadedStack,
  writable: true,
  configurable: true,
});

/** The formatter prints only an error's stack, which in V8 starts with the name and message, and in QuickJS does not. */
function withHeadedStack(this: Error): Error {
  const { stack } = this;
  if (typeof stack === 'string' && /^\s+at /.test(stack))
    Reflect.set(this, 'stack', `${Error.prototype.toString.call(this)}\n${stack.trimEnd()}`);
  return this;
}

export { format as nodeFormat, inspect } from 'node-inspect-extracted';

type Method = (...values: unknown[]) => void;

export type Console = Record<'log' | 'warn' | 'error', Method> & Record<string, Method>;

/** Stack frames of this library mean nothing to the person. */
const OWN_FRAME = /\n\s+at .*(toolwright\.js:\d+:\d+|native)\)?(?=\n|$| \{)/g;

/** QuickJS always walks the whole stack. After this many characters of traces, a run's logs go without their lines. */
const TRACE_BUDGET = 5_000_000;
/** The tool may replace the global. */
const OwnError = Error;

/** As Node prints, but deep enough to show a typical payload whole. */
export function format(values: unknown[]): string {
  const [first] = values;
  if (values.length === 1 && typeof first === 'string') return first;
  return formatWithOptions({ depth: 6 }, ...values).replace(OWN_FRAME, '');
}

export function createConsole(send: Send, { clock, load }: Core): Console {
  let isOpen = true;
  let indent = '';
  const counts = new Map<unknown, number>();
  const timers = new Map<unknown, number>();

  let traced = 0;
  function trace(): string {
    const stack = traced < TRACE_BUDGET ? String(new OwnError().stack) : '';
    traced += stack.length;
    return stack;
  }

  const indented = (text: string): string => (indent ? text.replace(/^/gm, indent) : text);
  const at =
    (level: LogLevel): Method =>
    (...values) => {
      if (isOpen) isOpen = send({ type: 'log', level, message: indented(format(values)) }, trace()) === true;
    };
  const log = at('info');

  function group(...label: unknown[]): void {
    if (label.length > 0) log(...label);
    indent += '  ';
  }

  function timeLog(label: unknown = 'default', ...values: unknown[]): void {
    const started = timers.get(label);
    if (started === undefined) return at('warn')(`No such label '${String(label)}' for console.time()`);
    const passed = clock.elapsed() - started;
    log(
      '%s: %s',
      label,
      passed < 1000 ? `${Number(passed.toFixed(3))}ms` : `${(passed / 1000).toFixed(3)}s`,
      ...values,
    );
  }

  function table(rows: unknown, columns: unknown): void {
    const { drawTable } = load('table') as { drawTable: (rows: object, columns: unknown) => string };
    log(typeof rows === 'object' && rows !== null ? drawTable(rows, columns) : rows);
  }
  const ignore = (): void => undefined;

  return {
    log,
    info: log,
    debug: at('debug'),
    trace: (...values) => at('error')(values.length > 0 ? `Trace: ${format(values)}` : 'Trace'),
    warn: at('warn'),
    error: at('error'),
    dir: (value, options) =>
      log(inspect(value, { customInspect: false, ...(options as object), colors: false })),
    dirxml: log,
    table,
    assert: (holds, ...values) =>
      void (holds || at('warn')(['Assertion failed', format(values)].filter(Boolean).join(': '))),
    group,
    groupCollapsed: group,
    groupEnd: () => (indent = indent.slice(2)),
    count(label = 'default') {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log('%s: %d', label, counts.get(label));
    },
    countReset: (label = 'default') => counts.delete(label),
    time: (label = 'default') => timers.set(label, clock.elapsed()),
    timeLog,
    timeEnd(label = 'default') {
      timeLog(label);
      timers.delete(label);
    },
    clear: ignore,
    profile: ignore,
    profileEnd: ignore,
    timeStamp: ignore,
  };
}
