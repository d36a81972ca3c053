import { withoutSecrets } from '../call/redact-run.ts';
import { hiderOf, secretHider, type Hide, type HideNamed } from '../runtime/secrets.ts';
import { markOf, secretFinder } from '../runtime/secrets/find.ts';
import { isCommon } from '../runtime/secrets/parts.ts';
import type { StoredVariable } from '../storage/data-store.ts';
import { asText } from '../tool/json.ts';
import { variablesUsed } from '../tool/state-use.ts';
import type { Run, Tool } from '../tool/types.ts';
import { secretsAmong, variableKey } from './access.ts';
import { redactCode } from './redaction/code.ts';
import { Findings, type Choices } from './redaction/findings.ts';
import { describe, isRedactedByDefault, Scanner, withoutOverlaps } from './redaction/scanner.ts';
import type { Suspect, TextKind } from './redaction/scanner.ts';
import { ToolVariables } from './redaction/tool-variables.ts';
import { redactFields } from './redaction/tool.ts';

type Scan = (text: string, key?: string) => Suspect[];

/** Takes credentials out of what is about to leave the browser, and notes where each was. */
export class SecretFree {
  readonly findings: Findings;
  /** The values that were taken out of code, by the variable from which the code now reads each. */
  readonly takenFromCode = new Map<string, string>();
  readonly #variables: StoredVariable[];
  readonly #secrets: [name: string, value: string][];
  readonly #secretKeys: Set<string>;
  readonly #scanner: Scanner;
  readonly #scan: Scan = (text, key) => this.#scanner.scan(text, key);

  /** `tools` count for what they declare to be secret. */
  constructor(variables: StoredVariable[], tools: Tool[], choices?: Choices) {
    const secrets = secretsAmong(variables, tools);
    this.findings = new Findings(choices);
    this.#variables = variables;
    this.#secretKeys = new Set(secrets.map(variableKey));
    this.#secrets = secrets.map(({ name, value }) => [name, value]);
    this.#scanner = new Scanner(this.#secrets);
  }

  isSecret(variable: StoredVariable): boolean {
    return this.#secretKeys.has(variableKey(variable));
  }

  /** The tool works as before once the secrets that it declares are set. */
  tool(tool: Tool): Tool {
    const variables = new ToolVariables(tool, this.#variables);
    const source = this.#source(tool, variables);

    // A credential must get one name throughout the tool, or its tests would no longer agree with its code.
    const named = new Map(Array.from(variables.required, ([name, value]) => [value, name]));
    const scan = this.#scanKnowing(this.#guessesIn(tool, named));
    const fields = redactFields(tool, (part, effect) =>
      this.#hider(`${tool.name}, ${part}`, 'definition', scan, effect),
    );
    for (const [index, { name, secret, default: value }] of (tool.variables ?? []).entries()) {
      const hasLostDefault =
        !secret && value !== undefined && fields.variables?.[index]?.default === undefined;
      if (hasLostDefault) variables.require(name, asText(value));
    }
    for (const [name, value] of variables.required) this.takenFromCode.set(name, value);
    return variables.declaredIn({ ...fields, ...(source !== undefined && { source }) });
  }

  /** A trace was redacted when it was recorded, but a secret may have been added since. */
  trace(
    toolName: string,
    argumentsText: string | undefined,
    run: Run,
  ): { argumentsText: string | undefined; run: Run } {
    const hide = this.#hider(`Traces of ${toolName}`, 'trace', this.#scan);
    return { argumentsText: hide(argumentsText), run: withoutSecrets(run, hide) };
  }

  /** Any value that goes into a file or a link. `key` is what it is called, such as a column's name. */
  data<Value>(value: Value, place: string, kind: TextKind, key?: string): Value {
    return this.#hider(place, kind, this.#scan)(value, key);
  }

  /** For what `writers` may have written, and tools read again. An ordinary word is a secret there if they read it. */
  stateHider(place: string, writers: () => Tool[]): HideNamed {
    // A backup may have thousands of stores and traces, and few hold such a word.
    let hideRead: Hide | undefined;
    const isRead = (word: string): boolean =>
      (hideRead ??= secretHider(this.#readBy(writers())))(word) !== word;
    return this.#hider(place, 'input', (text, key) =>
      this.#scan(text, key).map((suspect) =>
        suspect.certainty === 'chance' && isRead(text.slice(suspect.start, suspect.end))
          ? { ...suspect, certainty: 'possible' }
          : suspect,
      ),
    );
  }

  #readBy(tools: Tool[]): [name: string, value: string][] {
    const names = this.#secrets.map(([name]) => name);
    const namesRead = new Set(tools.flatMap((tool) => variablesUsed(tool, names)));
    return this.#secrets.filter(([name]) => namesRead.has(name));
  }

  #source({ name, language, source }: Tool, variables: ToolVariables): string | undefined {
    if (source === undefined) return undefined;
    if (language === undefined || language === 'instruction')
      return this.data(source, `${name}, instruction`, 'definition');
    return redactCode(source, {
      language,
      place: `${name}, code`,
      scan: this.#scan,
      findings: this.findings,
      variables,
    });
  }

  /** Adds the credentials in the tool's fields to `named`, which has a name for each value. */
  #guessesIn(tool: Tool, named: Map<string, string>): Map<string, string> {
    const collect = hiderOf((text, key) => {
      for (const { isKnown, certainty, name, start, end } of this.#scan(text, key)) {
        const value = text.slice(start, end);
        if (!isKnown && certainty === 'certain' && !named.has(value)) named.set(value, name);
      }
      return [];
    });
    redactFields(tool, () => collect);
    return named;
  }

  #scanKnowing(named: Map<string, string>): Scan {
    const distinct = [...named].filter(([value]) => !isCommon(value));
    if (distinct.length === 0) return this.#scan;
    const find = secretFinder(distinct.map(([value, name]) => [name, value]));
    return (text, key) => {
      const scanned = this.#scan(text, key);
      const again = find(text)
        .filter((match) => !match.isCommon)
        .map((match): Suspect => ({
          ...match,
          isKnown: this.#scanner.has(match.name),
          certainty: 'certain',
        }));
      return withoutOverlaps([...again, ...scanned]);
    };
  }

  #hider(place: string, kind: TextKind, scan: Scan, effect?: string): HideNamed {
    return hiderOf((text, key) =>
      scan(text, key).filter((suspect) =>
        this.findings.decide(
          { place, what: describe(suspect), effect: effect ?? `It reads ${markOf(suspect.name)}.` },
          isRedactedByDefault(suspect, kind),
        ),
      ),
    );
  }
}
