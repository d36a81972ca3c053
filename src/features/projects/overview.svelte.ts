import { estimateTokenCount } from 'tokenx';
import { loadCalls } from '../../app/lazy.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { WRITABLE_FORMATS } from '../../formats/write.ts';
import type { StoredTool } from '../../storage/records.ts';
import type { Advice } from '../../tool/advice/advise.ts';
import { offered } from '../../tool/offered.ts';
import type { Tool } from '../../tool/types.ts';

/** The labels of the providers' formats that would refuse a tool, and of those that would lose something of it. */
export type Verdicts = Record<'refusal' | 'loss', string[]>;

const tokensByTool = new WeakMap<Tool, number>();

/** An estimate: each provider has its own tokenizer, and wraps a definition in its own way. */
export function tokensOf(tool: Tool): number {
  let tokens = tokensByTool.get(tool);
  if (tokens === undefined) {
    const { name, description, inputSchema } = offered(tool);
    tokens = estimateTokenCount(JSON.stringify({ name, description, inputSchema }));
    tokensByTool.set(tool, tokens);
  }
  return tokens;
}

export function verdictsOn(tool: Tool): Verdicts {
  const verdicts: Verdicts = { refusal: [], loss: [] };
  for (const { label, review } of WRITABLE_FORMATS.values()) {
    const kinds = review?.([tool]).map(({ kind }) => kind) ?? [];
    const worst = (['refusal', 'loss'] as const).find((kind) => kinds.includes(kind));
    if (worst) verdicts[worst].push(label);
  }
  return verdicts;
}

export async function adviceOn({ library }: Workspace, id: string, tool: Tool): Promise<Advice[]> {
  const { adviseOn, analyzeTool } = await loadCalls();
  const analysis = await analyzeTool(tool);
  const others = library.all.filter((other) => other.id !== id && other.status !== 'archived');
  return adviseOn(tool, { ...(analysis.ok && analysis.value), others });
}

/** Every tool of the project, for as long as its page is shown. */
export class Overview {
  /** Absent until they have been read. */
  #byId = $state.raw<Map<string, StoredTool>>();
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** In the order of the tool list. */
  readonly tools: StoredTool[] | undefined = $derived.by(() => {
    const byId = this.#byId;
    return byId && this.#workspace.library.all.flatMap(({ id }) => byId.get(id) ?? []);
  });

  /** Gives the function that stops following. */
  follow(): () => void {
    const { tools, connection, notices } = this.#workspace;
    const read = (ids?: string[]): Promise<void> =>
      notices.attempt('read the tools', async () => {
        const entries = (await tools.read(ids)).map((stored) => [stored.id, stored] as const);
        this.#byId = new Map([...(this.#byId ?? []), ...entries]);
      });
    void read();
    return connection.onChange(({ written }) => written.length > 0 && void read(written.map(({ id }) => id)));
  }
}
