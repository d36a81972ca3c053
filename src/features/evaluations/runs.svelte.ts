import { currentIdOf, withCurrentModels } from '../../agent/evaluation/arms.ts';
import type { Pause } from '../../agent/evaluation/back-off.ts';
import { withTrials, type Arm, type Evaluation, type Trial } from '../../agent/evaluation/evaluation.ts';
import { runEvaluation } from '../../agent/evaluation/run.ts';
import type { Model } from '../../agent/models/model.ts';
import { whileBusy } from '../../app/locks.ts';
import { Collection } from '../../app/store/collection.svelte.ts';
import { Task } from '../../app/task.svelte.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import type { Result } from '../../schema/types.ts';
import { evaluationTable } from '../../storage/evaluations.ts';
import { armModelOf } from './prepare.ts';
import { validate } from './validate.ts';

export const KEPT_RUNS = 20;
const SHOW_EVERY_MS = 250;
const SAVE_EVERY_MS = 3000;

/** The evaluations that were made, and the one that is under way. */
export class Runs {
  active = $state.raw<Evaluation>();
  /** Its progress is the latest wait before requests are tried again. */
  readonly task = new Task<void, Pause>();
  #running: Promise<unknown> | undefined;
  readonly #workspace: Workspace;
  readonly #documents: Collection<Evaluation>;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    const table = evaluationTable(workspace.connection);
    this.#documents = new Collection(workspace, { noun: 'evaluation', table });
    void workspace.attempt('read the evaluations', () => this.#documents.load());
    workspace.queue.guardUnload(() => this.task.isRunning);
  }

  /** Newest first. */
  of(suiteId: string): Evaluation[] {
    return this.#withActive()
      .filter((evaluation) => evaluation.suiteId === suiteId)
      .sort((a, b) => b.startedAt - a.startedAt);
  }

  /** Makes the requests that have no answer yet: all of a new evaluation, or the rest of an old one. */
  async run(stored: Evaluation): Promise<void> {
    if (this.active) return;
    const evaluation = withCurrentModels(stored, this.#workspace.models.all.map(armModelOf));
    this.active = { ...evaluation, trials: evaluation.trials.filter(({ answer }) => answer) };
    this.#running = this.#workspace.attempt('finish the evaluation', () =>
      this.task.run((signal, onPause) =>
        whileBusy(evaluation.id, () => this.#runAndSave(evaluation, signal, onPause)),
      ),
    );
    await this.#running;
  }

  delete(...ids: string[]): Promise<void> {
    return this.#documents.delete(...ids);
  }

  async deleteAllOf(suiteId: string): Promise<void> {
    if (this.active?.suiteId === suiteId) {
      this.task.stop();
      await this.#running;
    }
    await this.delete(...this.of(suiteId).map(({ id }) => id));
  }

  async #runAndSave(
    evaluation: Evaluation,
    signal: AbortSignal,
    onPause: (pause: Pause) => void,
  ): Promise<void> {
    const arrived: Trial[] = [];
    const current = (): Evaluation =>
      (this.active = withTrials(this.active ?? evaluation, arrived.splice(0)));
    const timers = [
      setInterval(() => arrived.length > 0 && current(), SHOW_EVERY_MS),
      // Answers cost money, so a closed tab keeps them.
      setInterval(() => void this.#documents.put(current()), SAVE_EVERY_MS),
    ];
    // Other tabs learn from this that it is under way.
    void this.#documents.put(current());
    try {
      await runEvaluation(evaluation, {
        modelFor: (arm) => this.#modelFor(arm),
        validate,
        signal,
        onTrial: (trial) => arrived.push(trial),
        onPause,
      });
    } finally {
      for (const timer of timers) clearInterval(timer);
      await this.#documents.put(current());
      this.active = undefined;
    }
    const old = this.of(evaluation.suiteId).slice(KEPT_RUNS);
    if (old.length > 0) await this.delete(...old.map(({ id }) => id));
  }

  #modelFor(arm: Arm): Result<Model, string> {
    const { models } = this.#workspace;
    const id = currentIdOf(arm, models.all.map(armModelOf));
    if (!id.ok) return id;
    const model = models.resolve(id.value);
    return model ? { ok: true, value: model } : { ok: false, error: 'There is no model.' };
  }

  #withActive(): Evaluation[] {
    const { active } = this;
    const { all } = this.#documents;
    return active ? [active, ...all.filter(({ id }) => id !== active.id)] : all;
  }
}
