// Save as test copies the values of the variables that the run read, and a project's folder is to hold none unasked.
import { asObject } from '../../schema/json.ts';
import type { Json } from '../../schema/types.ts';
import type { StoredVariable } from '../../storage/types.ts';
import type { SavedTest, Tool } from '../../tool/types.ts';
import type { Findings } from './findings.ts';

/** Those that the test gives its variables. A declared default is in the tool's file anyway. */
export function valuesIn(test: SavedTest, { variables = [] }: Tool): [name: string, value: Json][] {
  return Object.entries(asObject(test.fixtures?.env)).filter(
    ([name, value]) =>
      value !== '' && !variables.some((each) => each.name === name && each.default === value),
  );
}

/** Notes each test that holds one of the person's values, and leaves out those that the person chose to. */
export function withReviewedTests(tool: Tool, variables: StoredVariable[], findings: Findings): Tool {
  const tests = tool.tests?.filter((test, index) => {
    const names = valuesIn(test, tool)
      .filter(([name, value]) => variables.some((each) => each.name === name && each.value === value))
      .map(([name]) => name);
    const finding = {
      place: `${tool.name}, test ${index + 1}`,
      what: `Your value of ${names.join(', ')}`,
      effect: 'The test is left out.',
    };
    return names.length === 0 || !findings.decide(finding, false);
  });
  return tests?.length === tool.tests?.length ? tool : { ...tool, tests };
}
