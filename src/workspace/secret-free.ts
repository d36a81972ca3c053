import { withoutSecrets } from '../call/redact-run.ts';
import { secretHider, type Hide } from '../runtime/secrets.ts';
import type { Backup } from '../storage/backup-file.ts';
import type { StoredVariable } from '../storage/data-store.ts';
import { asObject, isObject, sameJson } from '../tool/json.ts';
import { mapSchema } from '../tool/subschemas.ts';
import type { Json, JsonObject, Run, Tool } from '../tool/types.ts';
import { secretsAmong, variableKey } from './access.ts';

/** These hold names and settings, where a placeholder would only break the tool. */
const FIXED_FIELDS = new Set([
  ...['formatVersion', 'name', 'language', 'entry', 'metadataInputs'],
  ...['outputs', 'limits', 'namespaces', 'stores', 'packages'],
]);
/** Where a person may have typed a secret into a schema or a variable. The rest is structure. */
const TYPED_KEYS = ['title', 'description', 'default', 'examples', 'const', 'enum'];
/** In the app's own records, these hold its words and ids, and those hold JSON that a tool or a model made. */
const OWN_WORDS = /^(id|\w+Ids?|role|type|kind|level|ending|verdict|versions?|language)$/;
const MADE_JSON = [
  'arguments',
  'input',
  'output',
  'artifacts',
  'context',
  'memory',
  'default',
  'examples',
  'const',
  'enum',
];

/** Takes secrets out of what is about to leave the browser. */
export class SecretFree {
  /** Some of the person's own text held a secret, so the file differs from what is stored. */
  hasChangedContent = false;
  readonly #secrets: StoredVariable[];
  readonly #hide: Hide;

  constructor(variables: StoredVariable[], tools: Tool[]) {
    this.#secrets = secretsAmong(variables, tools);
    this.#hide = secretHider(this.#secrets.map(({ name, value }) => [name, value]));
  }

  tool(tool: Tool): Tool {
    const fields = Object.entries(tool) as [string, Json][];
    return {
      ...tool,
      ...Object.fromEntries(fields.map(([field, value]) => [field, this.#field(field, value)])),
    };
  }

  /** A trace was hidden when it was recorded, but a secret may have been added since. */
  trace(argumentsText: string | undefined, run: Run): { argumentsText: string | undefined; run: Run } {
    return { argumentsText: this.#hide(argumentsText), run: withoutSecrets(run, this.#hide) };
  }

  backup(backup: Backup): Backup {
    const { conversation } = backup;
    const secretKeys = new Set(this.#secrets.map(variableKey));
    return {
      ...backup,
      tools: backup.tools.map(({ draft, published, ...stored }) => ({
        ...stored,
        draft: { ...this.#record({ ...draft, tool: undefined }), tool: this.tool(draft.tool) },
        published: published && { ...published, tool: this.tool(published.tool) },
      })),
      versions: backup.versions.map((version) => ({ ...version, tool: this.tool(version.tool) })),
      variables: backup.variables.map((variable) =>
        secretKeys.has(variableKey(variable))
          ? { ...variable, secret: true, value: '' }
          : { ...variable, value: this.content(variable.value) },
      ),
      memory: backup.memory.map((store) => ({ ...store, record: this.content(store.record) })),
      conversation: {
        ...conversation,
        metadataText: this.content(conversation.metadataText),
        contextText: this.content(conversation.contextText),
      },
      documents: this.#record(backup.documents),
      traces: backup.traces.map((trace) => {
        const { argumentsText, run } = this.trace(trace.argumentsText, JSON.parse(trace.runText) as Run);
        // As text, a secret that is a number would leave a mark outside quotes.
        const recordingText =
          trace.recordingText && JSON.stringify(this.#hide(JSON.parse(trace.recordingText)));
        return { ...trace, argumentsText, recordingText, runText: JSON.stringify(run) };
      }),
    };
  }

  /** Any value of the person's own, such as arguments. */
  content<Value>(value: Value): Value {
    const hidden = this.#hide(value);
    this.hasChangedContent ||= !sameJson(hidden, value);
    return hidden;
  }

  /** Keeps the keys, numbers and words that make up a record, so that a secret such as "system" cannot damage it. */
  #record<Value>(value: Value): Value {
    if (Array.isArray(value)) return value.map((item: unknown) => this.#record(item)) as Value;
    if (!isObject(value)) return typeof value === 'string' ? this.content(value) : value;
    const entries = Object.entries(value).map(([key, part]) => {
      if (MADE_JSON.includes(key)) return [key, this.content(part)];
      return [key, typeof part === 'string' && OWN_WORDS.test(key) ? part : this.#record(part)];
    });
    return Object.fromEntries(entries) as Value;
  }

  #field(field: string, value: Json): Json {
    if (FIXED_FIELDS.has(field)) return value;
    if ((field === 'inputSchema' || field === 'outputSchema') && isObject(value))
      return mapSchema(value, (part) => this.#typed(part));
    if (field === 'variables' && Array.isArray(value))
      return value.map((variable) => this.#typed(asObject(variable)));
    return this.content(value);
  }

  #typed(object: JsonObject): JsonObject {
    const typed = Object.entries(object).filter(([key]) => TYPED_KEYS.includes(key));
    return { ...object, ...Object.fromEntries(typed.map(([key, value]) => [key, this.content(value)])) };
  }
}

export const CONTENT_CHANGED =
  'The value of a secret was found in code or data. In the file it reads [secret NAME] instead.';
