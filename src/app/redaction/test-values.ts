// Save as test copies the values of the variables that the run read, and a project's folder is to hold none unasked.
import { asObject, own } from '../../schema/json.ts';
import type { StoredVariable } from '../../storage/types.ts';
import type { SavedTest, Tool } from '../../tool/types.ts';
import type { Findings } from './findings.ts';

/** Those whose values the test holds. A declared default is in the tool's file anyway. */
export function variablesIn(test: SavedTest, tool: Tool, variables: StoredVariable[]): StoredVariable[] {
  const env = asObject(test.fixtures?.env);
  const isDefault = ({ name, value }: StoredVariable): boolean =>
    tool.variables?.some((declared) => declared.name === name && declared.default === value) ?? false;
  return variables.filter(
    (variable) => variable.value !== '' && own(env, variable.name) === variable.value && !isDefault(variable),
  );
}

/** Notes each test that holds such a value, and leaves out those that the person chose to. */
export function withReviewedTests(tool: Tool, variables: StoredVariable[], findings: Findings): Tool {
  const tests = tool.tests?.filter((test, index) => {
    const names = new Set(variablesIn(test, tool, variables).map(({ name }) => name));
    const finding = {
      place: `${tool.name}, test ${index + 1}`,
      what: `Your value of ${[...names].join(', ')}`,
      effect: 'The test is left out.',
    };
    return names.size === 0 || !findings.decide(finding, false);
  });
  return tests?.length === tool.tests?.length ? tool : { ...tool, tests };
}
