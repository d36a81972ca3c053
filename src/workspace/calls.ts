// One chunk for all that runs or checks code, loaded through `loadCalls`.
export { blankRun, call, failed } from '../call/call.ts';
export { engineFor, hasCode, prepareFor } from '../call/engines.ts';
export { emptyEnvironment } from '../call/environment.ts';
export { findSchemaProblem } from '../sandbox/validator/client.ts';
export { checkTool, sourceProblem } from '../tool/check.ts';
