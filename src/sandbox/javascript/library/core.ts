import type { Core } from '../guest/core.ts';

/** The engine evaluates each library as the body of a function with this parameter. */
declare const toolwrightCore: Core;

export const {
  native,
  load,
  clock,
  request,
  callCrypto,
  createRequire,
  files,
  randomBytes,
  unavailable,
  fail,
  inspect,
  format,
} = toolwrightCore;
