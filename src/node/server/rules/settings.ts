import { variablesOf } from '../../../formats/code/variables.ts';
import { parseEnvFile, type EnvEntry } from '../../../tool/env-file.ts';
import type { Tool, Variable } from '../../../tool/types.ts';
import { host } from './host.ts';

/** The variables of a server: its `.env` file, and over that the environment of its process. */
export class Settings {
  /** Those of every tool, since one tool may find another's in memory or the context. */
  readonly secrets: [name: string, value: string][];
  readonly #file: EnvEntry[];
  readonly #declared: Variable[];

  constructor(tools: Tool[]) {
    const { entries, problems } = parseEnvFile(host.readFile('.env') ?? '');
    for (const problem of problems) host.log(`.env: ${problem}`);
    this.#file = entries;
    this.#declared = tools.flatMap(({ variables = [] }) => variables);
    const secrets = tools.flatMap((tool) => Object.entries(this.variablesFor(tool).secrets));
    this.secrets = [...new Map(secrets)];
  }

  /** An empty value is no value, so that a copy of `.env.example` leaves the defaults in force. */
  valueOf(name: string): string | undefined {
    const inProcess = Object.hasOwn(host.environment, name) ? host.environment[name] : undefined;
    return inProcess || this.#file.find((entry) => entry.name === name)?.value || undefined;
  }

  /** All of the file, but of the process's environment only what the tool declares or reads by name. */
  variablesFor({ variables = [], source = '' }: Tool): Record<'env' | 'secrets', Record<string, string>> {
    const known = [...this.#file, ...variablesOf(variables, source)];
    const valuesOf = (areSecret: boolean): Record<string, string> =>
      Object.fromEntries(
        known.flatMap(({ name }) => {
          const value = this.valueOf(name);
          return value !== undefined && this.#isSecret(name, known) === areSecret ? [[name, value]] : [];
        }),
      );
    return { env: valuesOf(false), secrets: valuesOf(true) };
  }

  /** What any tool declares counts. Only where none does is it guessed from the name. */
  #isSecret(name: string, guessed: Variable[]): boolean {
    const declared = this.#declared.filter((variable) => variable.name === name);
    return (declared.length > 0 ? declared : guessed).some(
      (variable) => variable.name === name && variable.secret,
    );
  }
}
