import { sameJson } from '../schema/json.ts';
import { hasOwnCode } from './entry.ts';
import { offered } from './offered.ts';
import { serverOf } from './server.ts';
import type { Tool } from './types.ts';

/** What replaces `old`. A definition has no code, so it keeps the code, tests and settings of which it says nothing. */
export function replacementFor(old: Tool, incoming: Tool): Tool {
  // Source code brings no tests, and a new version of it is what the saved ones are for.
  if (hasOwnCode(incoming) || serverOf(incoming))
    return { ...(old.tests && { tests: old.tests }), ...incoming };
  const tool = { ...old, ...incoming };
  // An exported definition has the schemas that a model is shown, which `batch` and `outputs` have already wrapped.
  const shown = offered(old);
  if (sameJson(incoming.inputSchema, shown.inputSchema)) tool.inputSchema = old.inputSchema;
  if (old.outputSchema && sameJson(incoming.outputSchema, shown.outputSchema))
    tool.outputSchema = old.outputSchema;
  return tool;
}
