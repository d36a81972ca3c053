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

  async run(): Promise<void> {
    const { library, queue } = this.#workspace;
    const runs = TestRuns.of(this.#workspace);
    await queue.idle();
    const ids = library.all.flatMap(({ id, status, testCount }) =>
      testCount && status !== 'archived' ? id : [],
    );
    const tools = (await this.#workspace.tools.read(ids)).map(({ id, draft }) => ({ id, tool: draft.tool }));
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
    const failures = results.filter(({ passed }) => !passed);
    const needModel = tools.flatMap(testsOf).length - task.total;
    this.report = {
      passed: task.done - failures.length,
      failures,
      notRun: task.total - task.done,
      needModel,
    };
  }
}
