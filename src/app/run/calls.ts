// One chunk for all that runs or checks code, loaded through `loadCalls`.
export { adaptSource, analyzeTool, compileTool } from '../../call/compiler.ts';
export { readDefinitions } from '../../call/definitions.ts';
export { hasCode } from '../../call/engines.ts';
export { emptyEnvironment } from '../../call/environment.ts';
export { environmentFrom } from '../../call/fixtures.ts';
export { resolvePackages } from '../../call/lock.ts';
export { call, callAsModel, runTest, runTests } from '../../call/page.ts';
export { findModuleError, findSyntaxError, prepareFor } from '../../call/page-engines.ts';
export { fieldsAfterEdit, fieldsBeforeRun, parseTool } from '../../call/parse.ts';
export { blankRun, failed } from '../../call/run-record.ts';
export { readFixtures } from '../../runtime/testing/fixtures.ts';
export { findSchemaProblem } from '../../sandbox/validator/client.ts';
export { adviseOn } from '../../tool/advice/advise.ts';
export { usesZod } from '../../tool/argument-checker.ts';
export { checkTool, sourceProblem } from '../../tool/check.ts';
export { instructionProblems } from '../../tool/instruction.ts';
export { detachedCaller, runInWorkspace } from './runner.ts';
export { yieldToPython } from '../../sandbox/python/client.ts';
