import { withoutSecrets } from '../call/run-record.ts';
import { secretHider, type Hide } from '../runtime/secrets.ts';
import type { Backup } from '../storage/backup-file.ts';
import type { StoredVariable } from '../storage/data-store.ts';
import { sameJson } from '../tool/json.ts';
import type { Run, Tool } from '../tool/types.ts';

/** Where a person may have typed a secret into a tool. The rest must stay as it is for the file to be valid. */
const TYPED_FIELDS = ['description', 'source', 'tests'];

/** Takes secrets out of what is about to leave the browser. */
export class SecretFree {
  /** Some of the person's own text held a secret, so the file differs from what is stored. */
  hasChangedContent = false;
  readonly #isSecret: (variable: StoredVariable) => boolean;
  readonly #hide: Hide;

  /** A variable is secret if it is marked so, or if one of `tools` declares it so. */
  constructor(variables: StoredVariable[], tools: Tool[]) {
    const declared = new Set(
      tools.flatMap((tool) => tool.variables ?? []).flatMap(({ name, secret }) => (secret ? name : [])),
    );
    this.#isSecret = ({ name, secret }) => secret || declared.has(name);
    this.#hide = secretHider(variables.filter(this.#isSecret).map(({ name, value }) => [name, value]));
  }

  tool(tool: Tool): Tool {
    const typed = Object.entries(tool).filter(([field]) => TYPED_FIELDS.includes(field));
    return { ...tool, ...Object.fromEntries(typed.map(([field, value]) => [field, this.#content(value)])) };
  }

  /** A trace was hidden when it was recorded, but a secret may have been added since. */
  trace(argumentsText: string | undefined, run: Run): { argumentsText: string | undefined; run: Run } {
    return { argumentsText: this.#hide(argumentsText), run: withoutSecrets(run, this.#hide) };
  }

  backup(backup: Backup): Backup {
    const { conversation } = backup;
    return {
      ...backup,
      tools: backup.tools.map(({ draft, published, ...stored }) => ({
        ...stored,
        draft: { ...draft, tool: this.tool(draft.tool), argumentsText: this.#content(draft.argumentsText) },
        published: published && { ...published, tool: this.tool(published.tool) },
      })),
      versions: backup.versions.map((version) => ({ ...version, tool: this.tool(version.tool) })),
      variables: backup.variables.map((variable) =>
        this.#isSecret(variable)
          ? { ...variable, secret: true, value: '' }
          : { ...variable, value: this.#content(variable.value) },
      ),
      memory: backup.memory.map((store) => ({ ...store, record: this.#content(store.record) })),
      conversation: {
        ...conversation,
        metadataText: this.#content(conversation.metadataText),
        contextText: this.#content(conversation.contextText),
      },
      traces: backup.traces.map((trace) => {
        const { argumentsText, run } = this.trace(trace.argumentsText, JSON.parse(trace.runText) as Run);
        return { ...trace, argumentsText, runText: JSON.stringify(run) };
      }),
    };
  }

  #content<Value>(value: Value): Value {
    const hidden = this.#hide(value);
    this.hasChangedContent ||= !sameJson(hidden, value);
    return hidden;
  }
}

export const CONTENT_CHANGED =
  'The value of a secret was found in code or data. In the file it reads [secret NAME] instead.';
