import { markOf } from '../../runtime/secrets/find.ts';
import { asObject } from '../../schema/json.ts';
import type { StoredVariable } from '../../storage/types.ts';
import { variableNameFor } from '../../tool/credential-names.ts';
import type { SavedTest, Tool, Variable } from '../../tool/types.ts';
import { variablesInReach } from '../run/access.ts';

type Owner = Pick<Tool, 'name' | 'variables' | 'namespaces'>;

/** The secrets that one tool comes to need because their values were taken out of its code. */
export class ToolVariables {
  /** Each with the value that the code had. */
  readonly required = new Map<string, string>();
  readonly #tool: Owner;
  readonly #inReach: Map<string, StoredVariable>;

  constructor(tool: Owner, stored: StoredVariable[]) {
    this.#tool = tool;
    this.#inReach = variablesInReach(tool, stored);
  }

  isSecret(name: string): boolean {
    const isDeclared = this.#tool.variables?.some((variable) => variable.name === name && variable.secret);
    return isDeclared === true || this.#inReach.get(name)?.secret === true;
  }

  /** The variable that has this value, else a new one. Tools share variables, so that is named after the tool. */
  nameFor(suggested: string, value: string): string {
    if (/^\w+$/.test(suggested) && this.#valueOf(suggested) === value) return suggested;
    const [earlier] = [...this.required].find(([, other]) => other === value) ?? [];
    if (earlier !== undefined) return earlier;
    const isPart = this.#valueOf(suggested)?.includes(value) === true;
    const meaning = isPart ? `part of ${suggested}` : suggested.replace(/^OTHER_/, '');
    const base = variableNameFor(`${this.#tool.name} ${meaning}`) || 'SECRET';
    let name = base;
    for (let count = 2; (this.#valueOf(name) ?? value) !== value; count++) name = `${base}_${count}`;
    return name;
  }

  require(name: string, value: string): void {
    this.required.set(name, value);
  }

  /** `tool` with the secrets declared, and given to its tests as Save as test gives them. */
  declaredIn(tool: Tool): Tool {
    const names = [...this.required.keys()];
    if (names.length === 0) return tool;
    const variables = new Map((tool.variables ?? []).map((variable) => [variable.name, variable]));
    for (const name of names) {
      const { default: dropped, ...declared }: Variable = variables.get(name) ?? { name };
      variables.set(name, { ...declared, secret: true, required: true });
    }
    const tests = tool.tests?.map((test) => withSecrets(test, names));
    return { ...tool, variables: [...variables.values()], ...(tests && { tests }) };
  }

  #valueOf(name: string): string | undefined {
    return this.required.get(name) ?? this.#inReach.get(name)?.value;
  }
}

function withSecrets(test: SavedTest, names: string[]): SavedTest {
  const { fixtures = {} } = test;
  const lacking = names.filter((name) => !Object.hasOwn(asObject(fixtures.env), name));
  const secrets = {
    ...Object.fromEntries(lacking.map((name) => [name, markOf(name)])),
    ...asObject(fixtures.secrets),
  };
  return { ...test, fixtures: { ...fixtures, secrets } };
}
