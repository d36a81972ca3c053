// The ways to call a tool, bound to the page's engines.
import * as batch from './batch.ts';
import * as single from './call.ts';
import { pageEngines } from './page-engines.ts';
import * as tests from './tests.ts';

export const call = single.call.bind(undefined, pageEngines);
export const callAsModel = batch.callAsModel.bind(undefined, pageEngines);
export const runTest = tests.runTest.bind(undefined, pageEngines);
export const runTests = tests.runTests.bind(undefined, pageEngines);
