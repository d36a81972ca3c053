import { removePlaceholders } from './placeholders.ts';
import { formatWithOptions } from 'node-inspect-extracted';
import type { LogLevel } from '../../../tool/types.ts';
import type { Send } from '../protocol.ts';

removePlaceholders();

type Method = (...values: unknown[]) => void;

/** Stack frames of this library mean nothing to the person. */
const OWN_FRAME = /\n\s+at .*(toolwright\.js:\d+:\d+|native)\)?(?=\n|$| \{)/g;

/** As Node prints, but deep enough to show a typical payload whole. */
export function format(values: unknown[]): string {
  const [first] = values;
  if (values.length === 1 && typeof first === 'string') return first;
  return formatWithOptions({ depth: 6 }, ...values).replace(OWN_FRAME, '');
}

export function createConsole(send: Send): Record<string, Method> & { log: Method } {
  let isOpen = true;
  let indent = '';
  const counts = new Map<unknown, number>();
  const timers = new Map<unknown, number>();

  const indented = (text: string): string => (indent ? text.replace(/^/gm, indent) : text);
  const at =
    (level: LogLevel): Method =>
    (...values) => {
      if (isOpen) isOpen = send({ type: 'log', level, message: indented(format(values)) }) === true;
    };
  const log = at('info');

  function group(...label: unknown[]): void {
    if (label.length > 0) log(...label);
    indent += '  ';
  }

  function timeLog(label: unknown = 'default'): void {
    log('%s: %dms', label, Date.now() - (timers.get(label) ?? NaN));
  }

  return {
    log,
    info: log,
    debug: at('debug'),
    trace: at('error'),
    warn: at('warn'),
    error: at('error'),
    dir: (value) => log('%O', value),
    table: (rows) => log(rows),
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
    time: (label = 'default') => timers.set(label, Date.now()),
    timeLog,
    timeEnd: timeLog,
  };
}
