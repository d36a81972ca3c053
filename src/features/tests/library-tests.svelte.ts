import { Job } from '../../app/run/job.svelte.ts';
import { TestRuns, testsOf } from '../../app/run/test-runs.svelte.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';

interface Report {
  passed: number;
  failures: { id: string; toolName: string; name: string }[];
  notRun: number;
  needModel: number;
}

/** One run of the tests of every tool that is not archived. */
export class LibraryTests {
  readonly job = new Job();
  report = $state.raw<Report>();
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async run(): Promise<void> {
    const { library, store, workbench } = this.#workspace;
    const runs = TestRuns.of(this.#workspace);
    await Promise.all(workbench.opened.map(({ saved }) => saved.settled()));
    const ids = library.all.flatMap(({ id, status, testCount }) =>
      testCount && status !== 'archived' ? id : [],
    );
    const tools = (await store.getMany(ids)).map(({ id, draft }) => ({ id, tool: draft.tool }));
    const runnable = tools.filter((tested) => runs.canRun(tested));
    const { job } = this;
    await runs.run(job, runnable.flatMap(testsOf));

    const results = runnable
      .flatMap((tested) =>
        runs
          .verdicts(tested)
          .map((verdict) => ({ id: tested.id, toolName: tested.tool.name, name: '', ...verdict })),
      )
      .slice(0, job.done);
    const failures = results.filter(({ passed }) => !passed);
    const needModel = tools.flatMap(testsOf).length - job.total;
    this.report = { passed: job.done - failures.length, failures, notRun: job.total - job.done, needModel };
  }
}
