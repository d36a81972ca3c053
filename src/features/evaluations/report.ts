// An evaluation as the Results tab shows it.
import type { Arm, Evaluation, ToolVersion } from '../../agent/evaluation/evaluation.ts';
import { answersOf, measure, type Answered, type Measure } from '../../agent/evaluation/figures.ts';
import type { Rate } from '../../agent/evaluation/statistics.ts';
import { countOf } from '../../app/notices.svelte.ts';

export const MEASURES: Record<Measure, string> = {
  passed: 'Passed',
  rightTool: 'Right tool',
  validArguments: 'Valid arguments',
  rightArguments: 'Right arguments',
};

export const VERSIONS: Record<ToolVersion, string> = { published: 'Published', draft: 'Draft' };

export interface ArmReport extends Arm {
  answers: Answered[];
  rates: { name: Measure; rate: Rate | undefined }[];
}

export function reportArms(evaluation: Evaluation): ArmReport[] {
  return evaluation.arms.map((arm, index) => {
    const answers = answersOf(evaluation, index);
    const rates = (Object.keys(MEASURES) as Measure[]).map((name) => ({
      name,
      rate: measure(answers, name),
    }));
    return { ...arm, answers, rates };
  });
}

/** Only all is 100%, and only none is 0%. */
export function percent(share: number): number {
  return share > 0 && share < 1
    ? Math.min(99, Math.max(1, Math.round(share * 100)))
    : Math.round(share * 100);
}

export function summaryOf({ cases, repeats, trials }: Evaluation): string {
  const modelWritten = cases.filter((item) => item.modelWritten).length;
  const usages = trials.flatMap(({ answer }) => answer?.usage ?? []);
  const tokens = usages.reduce((sum, { inputTokens, outputTokens }) => sum + inputTokens + outputTokens, 0);
  return [
    countOf(cases.length, 'case') + (modelWritten > 0 ? ` (${modelWritten} model-written)` : ''),
    `each asked ${countOf(repeats, 'time')}`,
    ...(tokens > 0 ? [countOf(tokens, 'token')] : []),
  ].join(' · ');
}
