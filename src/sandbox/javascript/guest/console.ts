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

export function createConsole(send: Send): Record<'log' | 'info' | 'debug' | 'warn' | 'error', Method> {
  let isOpen = true;
  const at =
    (level: LogLevel): Method =>
    (...values) => {
      if (isOpen) isOpen = send({ type: 'log', level, message: format(values) }) === true;
    };
  return { log: at('info'), info: at('info'), debug: at('debug'), warn: at('warn'), error: at('error') };
}
