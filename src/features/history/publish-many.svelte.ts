import { countOf } from '../../app/notices.svelte.ts';
import { TestRuns, testsOf } from '../../app/run/test-runs.svelte.ts';
import { ListTask } from '../../app/task.svelte.ts';
import { publishTools } from '../../app/tool-actions.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { describeProblem, findProblems } from '../../language/check.ts';
import type { Tool } from '../../tool/types.ts';

const MAX_PROBLEMS = 3;

export interface Checked {
  id: string;
  tool: Tool;
  /** `blocked` cannot be published, and `doubtful` only if the person insists. */
  verdict: 'ready' | 'doubtful' | 'blocked' | 'unchanged';
  reason: string;
}

/** Checks and tests tools as Publish does one, and publishes those that pass. */
export class PublishMany {
  readonly checking = new ListTask();
  checked = $state.raw<Checked[]>([]);
  includesDoubtful = $state(false);
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  readonly chosen: Checked[] = $derived(
    this.checked.filter(
      ({ verdict }) => verdict === 'ready' || (verdict === 'doubtful' && this.includesDoubtful),
    ),
  );

  check(ids: string[]): Promise<void> {
    return this.checking.each(ids, async (id, signal) => {
      const checked = await this.#check(id, signal);
      if (checked && !signal.aborted) this.checked = [...this.checked, checked];
    });
  }

  /** Adds the editor's marks to the reasons. They change no verdict, so publishing does not wait for them. */
  async listProblems(signal: AbortSignal): Promise<void> {
    for (const { id, tool } of this.checked.filter(({ verdict }) =>
      ['ready', 'doubtful'].includes(verdict),
    )) {
      const problems = await problemsOf(tool, signal);
      if (signal.aborted) return;
      const told = (each: Checked): Checked => ({ ...each, reason: [each.reason, ...problems].join(' ') });
      if (problems.length > 0)
        this.checked = this.checked.map((each) => (each.id === id ? told(each) : each));
    }
  }

  publish(): Promise<void> {
    return publishTools(this.#workspace, this.chosen);
  }

  async #check(id: string, signal: AbortSignal): Promise<Checked | undefined> {
    const open = await this.#workspace.workbench.load(id);
    if (!open) return undefined;
    const { status, versionInDraft } = open.saved;
    if (status === 'archived')
      return { id, tool: open.saved.tool, verdict: 'blocked', reason: 'It is archived.' };
    if (versionInDraft !== undefined)
      return {
        id,
        tool: open.saved.tool,
        verdict: 'unchanged',
        reason: `It is version ${versionInDraft} already.`,
      };

    const { tool, obstacles, warnings } = await open.prepareToPublish(signal);
    if (obstacles.length > 0)
      return { id, tool, verdict: 'blocked', reason: obstacles.map(({ text }) => text).join(' ') };
    const runs = TestRuns.of(this.#workspace);
    const tests = testsOf({ id, tool });
    if (tests.length > 0 && !runs.canRun({ id, tool }))
      return { id, tool, verdict: 'doubtful', reason: 'Its tests were not run: no model is set up.' };

    const testing = new ListTask();
    signal.addEventListener('abort', () => testing.stop());
    await runs.run(testing, tests);
    const failed = runs.results({ id, tool }).filter((result) => !result?.passed).length;
    const doubts = [
      ...warnings,
      ...(failed > 0 ? [`${failed} of ${countOf(tests.length, 'test')} failed.`] : []),
    ];
    const passed = tests.length > 0 ? `${countOf(tests.length, 'test')} passed.` : 'It has no tests.';
    return {
      id,
      tool,
      verdict: doubts.length > 0 ? 'doubtful' : 'ready',
      reason: doubts.join(' ') || passed,
    };
  }
}

async function problemsOf(tool: Tool, signal: AbortSignal): Promise<string[]> {
  try {
    const problems = await findProblems(tool, signal);
    const first = problems.slice(0, MAX_PROBLEMS).map(describeProblem);
    return first.length > 0 ? [`Its code has ${countOf(problems.length, 'problem')}.`, ...first] : [];
  } catch {
    return ['Its code could not be checked for problems.'];
  }
}
