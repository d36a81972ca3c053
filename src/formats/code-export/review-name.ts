import type { Tool } from '../../tool/types.ts';
import type { Reporter } from '../writable.ts';

/** For a framework that hands its tools' names to any model provider. */
export function reviewName({ name }: Tool, report: Reporter): void {
  if (!/^[\w-]{1,64}$/.test(name))
    report('refusal', 'Most providers refuse this name. Use up to 64 letters, digits, _ and -.');
}
