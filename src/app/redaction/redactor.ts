import { redactorOf, type RedactNamed } from '../../runtime/secrets.ts';
import { markOf, secretFinder } from '../../runtime/secrets/find.ts';
import { isCommon } from '../../runtime/secrets/parts.ts';
import { base64Of, bytesOfBase64 } from '../../schema/base64.ts';
import { asText, isObject } from '../../schema/json.ts';
import { baseNameOf } from '../../schema/paths.ts';
import { variableKey } from '../../storage/data-store.ts';
import type { StoredVariable } from '../../storage/types.ts';
import { languageOfFile, sameContent, withoutFiles } from '../../tool/files.ts';
import type { CodeLanguage, FileContent, Files, Tool } from '../../tool/types.ts';
import { secretsAmong } from '../run/access.ts';
import { redactCode, type CodeSetup } from './code.ts';
import { isKeyLike, mayHoldKey, withCopies, type Keys } from './copies.ts';
import { Findings, type Choices } from './findings.ts';
import { describe, isRedactedByDefault, isSureGuess, Scanner, withoutOverlaps } from './scanner.ts';
import type { Scan, Suspect, TextKind } from './scanner.ts';
import { redactFields } from './tool.ts';
import { ToolVariables } from './tool-variables.ts';

const UTF_16_MARKS = new Map<string, [first: number, step: number]>([
  ['255,254', [0, 2]],
  ['254,255', [1, 2]],
]);

interface RedactedFile {
  given: FileContent;
  redacted: FileContent;
  required: Map<string, string>;
}

/** Takes credentials out of what is about to leave the browser, and notes where each was. */
export class Redactor {
  readonly findings: Findings;
  /** The values that were taken out of code, by the variable from which the code now reads each. */
  readonly takenFromCode = new Map<string, string>();
  readonly #variables: StoredVariable[];
  readonly #declaringTools: Tool[];
  readonly #secretKeys: Set<string>;
  readonly #scanner: Scanner;
  /** By path. Versions may have several files at one. */
  readonly #redactedFiles = new Map<string, RedactedFile[]>();
  #scan: Scan = (text, key) => this.#scanner.scan(text, key);
  #onGuess: CodeSetup['onGuess'] = () => undefined;

  /** `tools` count for what they declare to be secret. */
  constructor(variables: StoredVariable[], tools: Tool[], choices?: Choices) {
    const secrets = secretsAmong(variables, tools);
    this.findings = new Findings(choices);
    this.#variables = variables;
    this.#declaringTools = tools;
    this.#secretKeys = new Set(secrets.map(variableKey));
    this.#scanner = new Scanner(secrets.map(({ name, value }) => [name, value]));
  }

  isSecret(variable: StoredVariable): boolean {
    return this.#secretKeys.has(variableKey(variable));
  }

  /** Those that are surely credentials. */
  keysIn(tools: Tool[], files: Files = {}): Keys {
    const keys: Keys = new Map();
    const trial = new Redactor(this.#variables, this.#declaringTools);
    trial.#onGuess = (name, value) => {
      if (isKeyLike(value) && !keys.has(value))
        keys.set(value, this.#scanner.has(name) ? `OTHER_${name}` : name);
    };
    for (const tool of tools.map(withoutFiles)) if (mayHoldKey(JSON.stringify(tool))) trial.tool(tool);
    const everyFile = [files, ...tools.map((tool) => tool.files ?? {})].flatMap((each) =>
      Object.entries(each),
    );
    const pathsByContent = new Map(everyFile.map(([path, content]) => [content, path]));
    for (const [content, path] of pathsByContent)
      if (typeof content === 'string' && mayHoldKey(content)) trial.files({ [path]: content });
    return keys;
  }

  /** Has it find what `keysIn` gave wherever that stands. Call it before anything is redacted. */
  knowing(keys: Keys): this {
    this.#scan = withCopies(this.#scan, keys, 'certain');
    return this;
  }

  /** The tool works as before once the secrets that it declares are set. */
  tool(tool: Tool): Tool {
    const variables = new ToolVariables(tool, this.#variables);
    const source = this.#source(tool, variables);
    const files = isObject(tool.files) && this.files(tool.files, variables);

    // A credential must get one name throughout the tool, or its tests would no longer agree with its code.
    const named = new Map(Array.from(variables.required, ([name, value]) => [value, name]));
    const scan = this.#scanKnowing(this.#guessesIn(tool, named));
    const fields = redactFields(tool, (part, effect) =>
      this.#redact(`${tool.name}, ${part}`, 'definition', scan, effect),
    );
    for (const [index, { name, secret, default: value }] of (tool.variables ?? []).entries()) {
      const hasLostDefault =
        !secret && value !== undefined && fields.variables?.[index]?.default === undefined;
      if (hasLostDefault) variables.require(name, asText(value));
    }
    for (const [name, value] of variables.required) this.takenFromCode.set(name, value);
    return variables.declaredIn({
      ...fields,
      ...(source !== undefined && { source }),
      ...(files && { files }),
    });
  }

  /** A file comes out the same for every tool that has it. `needs` hears of the secrets that its code now reads. */
  files(files: Files, needs?: ToolVariables): Files {
    const entries = Object.entries(files).map(([path, content]) => {
      const known = this.#redactedFiles.get(path) ?? [];
      const done = known.find(({ given }) => sameContent(given, content)) ?? this.#file(path, content);
      if (!known.includes(done)) this.#redactedFiles.set(path, [...known, done]);
      for (const [name, value] of done.required) {
        needs?.require(name, value);
        this.takenFromCode.set(name, value);
      }
      return [path, done.redacted] as const;
    });
    return entries.every(([path, content]) => content === files[path]) ? files : Object.fromEntries(entries);
  }

  /** A trace was redacted when it was recorded, but a secret may have been added since. */
  forTrace(toolName: string): RedactNamed {
    return this.forPlace(`Traces of ${toolName}`, 'trace');
  }

  /** Any value that goes into a file or a link. `key` is what it is called, such as a column's name. */
  data<Value>(value: Value, place: string, kind: TextKind, key?: string): Value {
    return this.forPlace(place, kind)(value, key);
  }

  /** The same for many values of one place. */
  forPlace(place: string, kind: TextKind): RedactNamed {
    return this.#redact(place, kind, this.#scan);
  }

  /**
   * For what tools wrote and will read again, where nothing tells an ordinary word from the secret. The word stays
   * only if `inClear`, the texts that leave with it, have it anyway.
   */
  forState(inClear: string[]): (place: string) => RedactNamed {
    const words = this.#scanner.wordsIn(inClear);
    const scan: Scan = (text, key) =>
      this.#scan(text, key).map((suspect) => {
        const isUnexplained =
          suspect.certainty === 'chance' && !words.has(text.slice(suspect.start, suspect.end));
        return isUnexplained ? { ...suspect, certainty: 'possible' } : suspect;
      });
    return (place) => this.#redact(place, 'input', scan);
  }

  #file(path: string, given: FileContent): RedactedFile {
    const language = languageOfFile(path);
    // Tools share the file, so a new variable is named after that.
    const variables = new ToolVariables({ name: baseNameOf(path).replace(/\.\w+$/, '') }, this.#variables);
    let redacted: FileContent;
    if (typeof given !== 'string') redacted = this.#bytes(path, given);
    else if (!language) redacted = this.data(given, path, 'code');
    else redacted = this.#code(given, language, path, variables);
    return { given, redacted, required: variables.required };
  }

  /** A mark would spoil the file, so a secret in it is overwritten by as many asterisks. */
  #bytes(path: string, content: { base64: string }): FileContent {
    const bytes = bytesOfBase64(content.base64);
    const effect = 'Asterisks take its place, which may spoil the file.';
    // The low byte of each character, if it is UTF-16.
    const [first, step] = UTF_16_MARKS.get(bytes.subarray(0, 2).join()) ?? [0, 1];
    const text = new TextDecoder('latin1').decode(
      step === 1 ? bytes : bytes.filter((_, at) => at % 2 === first),
    );
    const suspects = this.#scan(text)
      .filter(({ isKnown, certainty }) => isKnown || certainty === 'certain')
      .filter((suspect) =>
        this.findings.decide({ place: path, ...describe(suspect), effect }, suspect.certainty === 'certain'),
      );
    for (const { start, end } of suspects)
      for (let at = start; at < end; at++) bytes[first + at * step] = '*'.charCodeAt(0);
    return suspects.length > 0 ? { base64: base64Of(bytes) } : content;
  }

  #source({ name, language, source }: Tool, variables: ToolVariables): string | undefined {
    if (source === undefined) return undefined;
    if (language === undefined || language === 'instruction')
      return this.data(source, `${name}, instruction`, 'definition');
    return this.#code(source, language, `${name}, code`, variables);
  }

  #code(source: string, language: CodeLanguage, place: string, variables: ToolVariables): string {
    const { findings } = this;
    return redactCode(source, {
      language,
      place,
      variables,
      findings,
      scan: this.#scan,
      onGuess: this.#onGuess,
    });
  }

  /** Adds the credentials in the tool's fields to `named`, which has a name for each value. */
  #guessesIn(tool: Tool, named: Map<string, string>): Map<string, string> {
    const collect = redactorOf((text, key) => {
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

  #redact(place: string, kind: TextKind, scan: Scan, effect?: string): RedactNamed {
    return redactorOf((text, key) =>
      scan(text, key).filter((suspect) => {
        const { name, start, end } = suspect;
        if (isSureGuess(suspect)) this.#onGuess(name, text.slice(start, end));
        const finding = {
          place,
          ...describe(suspect),
          effect: effect ?? `It is replaced by ${markOf(name)}.`,
        };
        return this.findings.decide(finding, isRedactedByDefault(suspect, kind));
      }),
    );
  }
}
