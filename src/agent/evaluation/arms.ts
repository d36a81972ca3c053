// A saved model can be edited, but an evaluation's answers belong to the model that gave them.
import { failure, type Result } from '../../schema/types.ts';
import type { Arm, Evaluation } from './evaluation.ts';

export type ArmModel = Omit<Arm, 'version'>;

/** A model that has not answered yet is taken as it is now, so that a misspelt name can be fixed. */
export function withCurrentModels(evaluation: Evaluation, current: ArmModel[]): Evaluation {
  const { arms, trials } = evaluation;
  const answered = new Set(trials.filter(({ answer }) => answer).map(({ arm }) => arms[arm]?.modelId));
  const renewed = (arm: Arm): Arm => ({ ...arm, ...current.find(({ modelId }) => modelId === arm.modelId) });
  return { ...evaluation, arms: arms.map((arm) => (answered.has(arm.modelId) ? arm : renewed(arm))) };
}

/** The id that the arm's model has now, even if it was removed and added again. */
export function currentIdOf(arm: ArmModel, current: ArmModel[]): Result<string, string> {
  const same = current.find(({ modelId, modelLabel, modelIdentity }) =>
    arm.modelIdentity
      ? modelIdentity === arm.modelIdentity
      : modelId === arm.modelId && modelLabel === arm.modelLabel,
  );
  if (same) return { ok: true, value: same.modelId };
  const error = current.some(({ modelId }) => modelId === arm.modelId)
    ? "This model's name or URL has been changed since it answered. Change it back, or start a new run."
    : 'This model has been removed.';
  return failure(error);
}
