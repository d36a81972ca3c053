import type { ErrorKind } from '../../../tool/types.ts';

export const ERROR_TITLES: Record<ErrorKind, string> = {
  arguments: 'Invalid arguments',
  syntax: 'Syntax error',
  exception: 'Exception',
  timeout: 'Timed out',
  memory: 'Out of memory',
  output: 'Invalid result',
  cancelled: 'Stopped',
  unavailable: 'Could not run',
};
