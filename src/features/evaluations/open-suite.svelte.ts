import type { Evaluation } from '../../agent/evaluation/evaluation.ts';
import {
  caseOf,
  limitProblem,
  withCases,
  type Case,
  type ExpectedCall,
} from '../../agent/evaluation/suite.ts';
import { countOf } from '../../app/notices.svelte.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import type { Plan, StoredSuite } from '../../storage/evaluations.ts';
import type { SavedModel } from '../../storage/model-settings.ts';
import type { StoredTool } from '../../storage/records.ts';
import { serverOf } from '../../tool/server.ts';
import type { Tool } from '../../tool/types.ts';
import { callProblem, lineupOf, modelsIn, prepare, toolsWith, versionsIn } from './prepare.ts';
import { Suites } from './suites.svelte.ts';

type Tab = 'cases' | 'results';

/** A suite on screen, with its tools and its evaluations. */
export class OpenSuite {
  /** The evaluation that the person picked. Without one, the latest is shown. */
  shownId = $state<string>();
  /** What kept the last press of Run from starting. */
  obstacles = $state<string>();
  /** It had no cases when it was opened. */
  readonly isNew: boolean;
  readonly suites: Suites;
  #tab = $state<Tab>();
  #tools = $state.raw<StoredTool[]>([]);
  readonly #workspace: Workspace;
  readonly #current: () => StoredSuite;

  constructor(workspace: Workspace, current: () => StoredSuite) {
    this.#workspace = workspace;
    this.#current = current;
    this.suites = Suites.of(workspace);
    this.isNew = current().cases.length === 0;
  }

  get suite(): StoredSuite {
    return this.#current();
  }

  get tab(): Tab {
    return this.#tab ?? (this.evaluations.length > 0 ? 'results' : 'cases');
  }

  set tab(tab: Tab) {
    this.#tab = tab;
  }

  readonly evaluations: Evaluation[] = $derived.by(() => this.suites.runs.of(this.suite.id));
  readonly shown = $derived(this.evaluations.find(({ id }) => id === this.shownId) ?? this.evaluations[0]);
  readonly models: SavedModel[] = $derived.by(() => modelsIn(this.suite.plan, this.#workspace));

  /** As text, so that the tools are not read again on every edit. */
  readonly #toolIdsText = $derived(JSON.stringify(this.suite.links.map(([, id]) => id)));

  /** The definitions of the suite's tools as they are drafted. */
  readonly drafts: Tool[] = $derived.by(() =>
    lineupOf(this.#tools, 'draft', this.#workspace).map(([, tool]) => tool),
  );

  get requestCount(): number {
    const { plan, cases } = this.suite;
    return this.models.length * versionsIn(plan).length * cases.length * plan.repeats;
  }

  /** The suite's tools that have no published version. */
  get unpublished(): Partial<Record<'own' | 'onServer', Tool[]>> {
    const drafts = this.#tools.filter(({ published }) => !published).map(({ draft }) => draft.tool);
    return Object.groupBy(drafts, (tool) => (serverOf(tool) ? 'onServer' : 'own'));
  }

  /** Keeps the tools up to date. For an effect. */
  watch(): () => void {
    const ids = JSON.parse(this.#toolIdsText) as string[];
    let isCurrent = true;
    const stop = this.#workspace.watch('tools', 'read the tools', async () => {
      const tools = await toolsWith(ids, this.#workspace);
      if (isCurrent) this.#tools = tools;
    });
    return () => {
      isCurrent = false;
      stop();
    };
  }

  problemOf(call: ExpectedCall): string | undefined {
    return callProblem(call, this.suite, this.#tools);
  }

  edit(changes: Partial<StoredSuite>): void {
    const edited = { ...this.suite, ...changes };
    const problem = limitProblem(edited);
    if (problem) return this.#workspace.notices.warn(problem);
    this.obstacles = undefined;
    void this.suites.save(edited);
  }

  editPlan(changes: Partial<Plan>): void {
    this.edit({ plan: { ...this.suite.plan, ...changes } });
  }

  addBlankCase(): void {
    const { cases, tools } = this.suite;
    this.edit({ cases: [...cases, caseOf('', cases.at(-1)?.tool ?? tools[0] ?? null)] });
  }

  /** Throws if the suite would pass a limit. */
  addCases(cases: Case[]): void {
    const grown = withCases(this.suite, cases);
    const added = grown.cases.length - this.suite.cases.length;
    const repeated =
      added < cases.length ? ` Left out: ${countOf(cases.length - added, 'repeated prompt')}.` : '';
    this.edit(grown);
    this.#workspace.notices.tell(`Added ${countOf(added, 'case')}.${repeated}`);
  }

  async run(): Promise<void> {
    const prepared = await prepare(this.suite, this.#workspace);
    this.obstacles = prepared.ok ? undefined : prepared.error;
    this.tab = prepared.ok ? 'results' : 'cases';
    if (!prepared.ok) return;
    this.shownId = undefined;
    await this.suites.runs.run(prepared.value);
  }
}
