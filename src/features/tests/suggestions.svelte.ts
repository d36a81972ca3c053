import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
import { ListTask } from '../../app/task.svelte.ts';
import { runTest } from '../../call/page.ts';
import { edgeCases, type EdgeCase } from '../../schema/edge-cases.ts';
import { isObject, without } from '../../schema/json.ts';
import type { JsonObject } from '../../schema/types.ts';
import { schemaForModel } from '../../tool/inputs.ts';
import type { Run, SavedTest } from '../../tool/types.ts';
import { expectationOf, firstWarningOf, isTelling } from './expectations.ts';

/** In the order in which they deserve a look. */
export const FINDINGS = ['crashes', 'warns', 'unknown', 'works', 'refused'] as const;
export type Finding = (typeof FINDINGS)[number];

export interface Suggestion extends EdgeCase {
  run: Run;
  finding: Finding;
}

/** Runs a tool on edge cases of its schema. Nothing goes out: an odd value must not reach a real API. */
export class Suggestions {
  readonly task = new ListTask();
  all = $state.raw<Suggestion[]>([]);
  #fixtures: JsonObject = {};

  async find(opened: OpenTool): Promise<void> {
    await opened.followCode();
    const { tool } = opened.saved;
    const { values } = opened.tryIt;
    const latest = opened.tryIt.task.value;
    const [firstTest] = tool.tests ?? [];
    const typed = values.ok && Object.keys(values.value).length > 0 ? values.value : firstTest?.arguments;
    const recorded = latest && without({ ...latest.recorded.recording } as JsonObject, 'context');
    const fixtures = (this.#fixtures = recorded ?? firstTest?.fixtures ?? {});

    await this.task.each(
      edgeCases(schemaForModel(tool), isObject(typed) ? typed : {}),
      async (edge, signal) => {
        const { run } = await runTest(tool, { arguments: edge.arguments, fixtures }, 0, { signal });
        if (!signal.aborted) this.all = [...this.all, { ...edge, run, finding: findingOf(run) }];
      },
    );
  }

  /** One that crashes expects only success, and so fails until the code is fixed. */
  testFrom({ name, arguments: given, run, finding }: Suggestion): SavedTest {
    const fixtures = this.#fixtures;
    const expect = finding === 'crashes' ? {} : expectationOf(run, fixtures);
    return { name, arguments: given, ...(Object.keys(fixtures).length > 0 && { fixtures }), expect };
  }
}

function findingOf(run: Run): Finding {
  if (!isTelling(run)) return 'unknown';
  if (run.error) return run.error.kind === 'arguments' ? 'refused' : 'crashes';
  return firstWarningOf(run) === undefined ? 'works' : 'warns';
}
