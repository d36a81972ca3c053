import { TestRuns, testsOf } from '../../app/run/test-runs.svelte.ts';
import { ListTask } from '../../app/task.svelte.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';

interface Report {
  passed: number;
  failures: { id: string; toolName: string; name: string }[];
  notRun: number;
  needModel: number;
}

/** One run of the tests of every tool that is not archived. */
export class LibraryTests {
  readonly task = new ListTask();
  report = $state.raw<Report>();
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** With ids, only those tools. */
  async run(only?: string[]): Promise<void> {
    const { library, queue, files } = this.#workspace;
    const runs = TestRuns.of(this.#workspace);
    await this.#workspace.catchUp();
    await queue.idle();
    const wanted = only && new Set(only);
    const ids = library.all.flatMap(({ id, status, testCount }) =>
      testCount && status !== 'archived' && (wanted?.has(id) ?? true) ? id : [],
    );
    const tools = (await this.#workspace.tools.read(ids)).map((stored) => ({
      id: stored.id,
      tool: files.toolOf(stored),
    }));
    const runnable = tools.filter((tested) => runs.canRun(tested));
    const { task } = this;
    await runs.run(task, runnable.flatMap(testsOf));

    const results = runnable
      .flatMap((tested) =>
        runs
          .results(tested)
          .map((result) => ({ id: tested.id, toolName: tested.tool.name, name: '', ...result })),
      )
      .slice(0, task.done);
    // A test that the person declined has no result.
    const failures = results.filter(({ passed }) => passed === false);
    const passed = results.filter((result) => result.passed).length;
    const needModel = tools.flatMap(testsOf).length - task.total;
    this.report = {
      passed,
      failures,
      notRun: task.total - passed - failures.length,
      needModel,
    };
  }
}
