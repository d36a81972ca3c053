import { MB } from '../schema/limits.ts';
import type { Run } from '../tool/types.ts';
import { inBulk, type Connection, type Work } from './connection.ts';
import { traceBodyShape, traceSummaryShape } from './record-shapes.ts';
import { fits } from './shape.ts';
import type { TraceBody, TraceSummary } from './types.ts';

/** The oldest traces make way past the first two. The size is in characters of JSON. */
export const TRACE_LIMITS = { count: 2000, size: 20 * MB, sizeOfOne: MB };

export type NewTrace = Pick<
  TraceSummary,
  'time' | 'toolId' | 'toolName' | 'version' | 'caller' | 'isFromModel'
> & {
  argumentsText: string;
  run: Run;
  recordingText: string;
};

/** The record of runs. */
export class TraceStore {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Newest first. */
  async summaries(): Promise<TraceSummary[]> {
    return this.#valid(await this.#connection.read('traceSummaries').getAll()).reverse();
  }

  async summary(id: number): Promise<TraceSummary | undefined> {
    return this.#valid([await this.#connection.read('traceSummaries').get(id)])[0];
  }

  async bodies(ids: number[]): Promise<(TraceBody | undefined)[]> {
    const store = this.#connection.read('traces');
    const stored = await Promise.all(ids.map((id) => store.get(id)));
    return stored.map((body) => this.#connection.valid('traces', [body], fits(traceBodyShape))[0]);
  }

  /** The ids of the traces with this text anywhere in their arguments, result, error or logs. */
  async search(text: string): Promise<Set<number>> {
    // Inside JSON, the quotes of a string are escaped.
    const spellings = [text, JSON.stringify(text).slice(1, -1)].map(searchable);
    const stored = await this.#connection.read('traces').getAll();
    const found = this.#connection
      .valid('traces', stored, fits(traceBodyShape))
      .filter(({ argumentsText, runText }) => {
        const { output, error, logs } = JSON.parse(runText) as Run;
        const texts = [
          argumentsText,
          JSON.stringify(output),
          error?.message,
          ...logs.map(({ message }) => message),
        ];
        const searched = searchable(texts.join('\n'));
        return spellings.some((spelling) => searched.includes(spelling));
      });
    return new Set(found.map(({ id }) => id));
  }

  record({ argumentsText: sent, run, recordingText: recorded, ...facts }: NewTrace): Promise<number> {
    const argumentsText = sent.length <= TRACE_LIMITS.sizeOfOne ? sent : undefined;
    const runText = clippedText(run);
    const recordingText = recorded.length <= TRACE_LIMITS.sizeOfOne ? recorded : undefined;
    const size = runText.length + (argumentsText?.length ?? 0) + (recordingText?.length ?? 0);
    const summary = { ...facts, outcome: run.error?.kind ?? 'ok', durationMs: run.durationMs, size };

    const store: Work<number> = async (transaction) => {
      const [bodies, summaries] = [
        transaction.objectStore('traces'),
        transaction.objectStore('traceSummaries'),
      ];
      const id = await summaries.add(summary as TraceSummary);
      inBulk(bodies.put({ id, argumentsText, runText, recordingText }));

      // A running total, so that a full record costs no more than an empty one.
      let total = size + sizeOrZero(await transaction.objectStore('facts').get('traceSize'));
      let count = await summaries.count();
      for await (const oldest of summaries) {
        if (count-- <= TRACE_LIMITS.count && total <= TRACE_LIMITS.size) break;
        total -= sizeOrZero(oldest.value.size);
        inBulk(bodies.delete(oldest.value.id));
        inBulk(oldest.delete());
      }
      await transaction.objectStore('facts').put(total, 'traceSize');
      return id;
    };
    return this.#connection.write(['traces', 'traceSummaries', 'facts'], store, { mayBeDropped: true });
  }

  async clear(): Promise<void> {
    await this.#connection.write(['traces', 'traceSummaries', 'facts'], (transaction) =>
      Promise.all([
        transaction.objectStore('traces').clear(),
        transaction.objectStore('traceSummaries').clear(),
        transaction.objectStore('facts').delete('traceSize'),
      ]),
    );
  }

  #valid(stored: (TraceSummary | undefined)[]): TraceSummary[] {
    return this.#connection.valid('traceSummaries', stored, fits(traceSummaryShape));
  }
}

/** JSON matches however it is laid out. */
function searchable(text: string): string {
  return text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/ ?([:,[\]{}]) ?/g, '$1');
}

/** A damaged size would make every trace seem past the limit. */
function sizeOrZero(stored: unknown): number {
  return typeof stored === 'number' && stored >= 0 && stored <= 2 * TRACE_LIMITS.size ? stored : 0;
}

/** Memory is left out: it is the workspace's, and may be megabytes. A run that is still too large keeps only its start. */
function clippedText(run: Run): string {
  const whole =
    run.forModel.length > TRACE_LIMITS.sizeOfOne ? undefined : JSON.stringify({ ...run, memory: {} });
  if (whole !== undefined && whole.length <= TRACE_LIMITS.sizeOfOne) return whole;
  const { ok, error, durationMs } = run;
  const start = (text: string): string => text.slice(0, 500);
  return JSON.stringify({
    ok,
    error,
    durationMs,
    artifacts: {},
    context: {},
    memory: {},
    forModel: run.forModel.slice(0, 20_000),
    logs: run.logs.slice(0, 200).map((entry) => ({ ...entry, message: start(entry.message) })),
    requests: run.requests
      .slice(0, 200)
      .map((entry) => ({ ...entry, method: start(entry.method), url: start(entry.url), details: undefined })),
    warnings: [
      ...run.warnings.slice(0, 20).map(start),
      'This run was too large to record whole. Only the start of its logs, its requests and the text for the model is kept.',
    ],
  } satisfies Run);
}
