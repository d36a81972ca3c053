import { variablesOf } from '../../formats/code/variables.ts';
import { variableNames } from '../../formats/servers/variable-names.ts';
import { parseEnvFile } from '../../text/env-file.ts';
import { looksSecret } from '../../tool/credentials.ts';
import { codeOf } from '../../tool/files.ts';
import type { Tool } from '../../tool/types.ts';
import { host } from './host.ts';
import { inheritedFrom, isSetBySystem } from './system-variables.ts';

type Entry = [name: string, value: string];
type Values = Record<'env' | 'secrets', Record<string, string>>;

const MEMORY_FILE = 'TOOLWRIGHT_MEMORY_FILE';

/** The variables of a server: its `.env` file, and over that the environment of its process. */
export class Settings {
  /** Those of every tool, since one tool may find another's in memory or the context. */
  readonly secrets: Entry[];
  readonly memoryPath: string;
  readonly #inFile: Map<string, string>;
  readonly #inProcess = new Map(Object.entries(host.environment));
  readonly #byTool = new Map<string, Values>();

  constructor(tools: Tool[]) {
    const { entries, problems } = parseEnvFile(host.readFile('.env') ?? '');
    for (const problem of problems) host.log(`.env: ${problem}`);
    this.#inFile = new Map(entries.map(({ name, value }) => [name, value]));
    this.memoryPath = this.#valueOf(MEMORY_FILE) ?? 'memory.json';

    const namesOf = variableNames(tools);
    const isSecret = secrecyAmong(tools);
    const wanted = new Set([MEMORY_FILE]);
    for (const tool of tools) {
      const found = namesUsedBy(tool).flatMap((name): Entry[] => {
        const names = namesOf(tool, name);
        names.forEach((each) => wanted.add(each));
        const value = names.map((each) => this.#valueOf(each)).find(Boolean);
        return value === undefined ? [] : [[name, value]];
      });
      this.#byTool.set(tool.name, {
        env: Object.fromEntries(found.filter((entry) => !isSecret(entry))),
        secrets: Object.fromEntries(found.filter(isSecret)),
      });
    }

    const filled = [...this.#inFile].filter(([, value]) => value !== '');
    for (const [name, value] of filled) {
      if (!wanted.has(name))
        host.log(`.env: No tool gets ${name}, since none declares it or reads it by name.`);
      else if (this.#valueOf(name) !== value) host.log(`.env: The server's environment overrides ${name}.`);
    }

    const given = [...this.#byTool.values()].flatMap(({ secrets }) => Object.entries(secrets));
    const unused = filled.filter(([name]) => !wanted.has(name));
    const others = [...unused, ...Object.entries(inheritedFrom(host.environment))].filter(isSecret);
    // By value, since a name has one in each namespace. The name that a tool knows comes last, and wins.
    const names = new Map([...others, ...given].map(([name, value]) => [value, name]));
    this.secrets = Array.from(names, ([value, name]) => [name, value]);
  }

  /** Only what the tool declares or reads by name. */
  variablesFor({ name }: Tool): Values {
    return this.#byTool.get(name) ?? { env: {}, secrets: {} };
  }

  /** An empty value is no value, so that a copy of `.env.example` leaves the defaults in force. */
  #valueOf(name: string): string | undefined {
    return (!isSetBySystem(name) && this.#inProcess.get(name)) || this.#inFile.get(name) || undefined;
  }
}

/** A name in capitals counts wherever it is written, since code may read it through a helper: `required("API_KEY")`. */
function namesUsedBy(tool: Tool): string[] {
  const { variables = [] } = tool;
  const source = codeOf(tool);
  const known = variablesOf(variables, source).map(({ name }) => name);
  const written = /env/.test(source) ? source.match(/(?<=["'`.])[A-Z][A-Z\d_]+\b/g) : null;
  return [...new Set([...known, ...(written ?? [])])];
}

/** What any tool declares counts. Only where none does is it guessed. */
function secrecyAmong(tools: Tool[]): (entry: Entry) => boolean {
  const declared = new Map<string, boolean>();
  for (const { name, secret = false } of tools.flatMap(({ variables = [] }) => variables))
    declared.set(name, secret || (declared.get(name) ?? false));
  return ([name, value]) => declared.get(name) ?? looksSecret(name, value);
}
