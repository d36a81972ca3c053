import type { ExpectedField } from '../../runtime/testing/expectation.ts';

export const EXPECTED: Record<ExpectedField, string> = {
  output: 'Result equals',
  contains: 'Result contains',
  error: 'Error contains',
  forModel: 'Model sees',
  artifacts: 'Artifacts equal',
  memory: 'Memory holds',
  context: 'Context holds',
  requests: 'Requests are',
};
