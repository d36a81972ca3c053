// Draft against published, in words.
import type { Evaluation, ToolVersion } from '../../agent/evaluation/evaluation.ts';
import { compare, type Comparison } from '../../agent/evaluation/figures.ts';
import { countOf } from '../../app/notices.svelte.ts';
import { formatJson } from '../../schema/json.ts';
import { offered } from '../../tool/offered.ts';
import type { ArmReport } from './report.ts';

/** A difference counts when chance alone would give it less often than this. */
const SIGNIFICANCE = 0.05;
/** With fewer cases that differ, no outcome is that rare. */
const LEAST_CHANGES = 6;

interface Conclusion {
  finding: 'better' | 'worse' | 'unclear';
  title: string;
  text: string;
}

/** One for each model that answered with both versions. */
export function comparisonsIn(arms: ArmReport[]): (Comparison & { modelLabel: string })[] {
  return arms.flatMap(({ version, modelId, modelLabel, answers }) => {
    const published = arms.find((other) => other.modelId === modelId && other.version === 'published');
    const comparison = version === 'draft' && published && compare(published.answers, answers);
    return comparison ? [{ ...comparison, modelLabel }] : [];
  });
}

export function conclusionOf(comparison: Comparison): Conclusion {
  const { caseCount, difference, better, worse, chance } = comparison;
  const changes = better.length + worse.length;
  const cases = countOf(caseCount, 'case');
  if (changes === 0)
    return {
      finding: 'unclear',
      title: 'No difference',
      text: `Both versions did the same on each of ${cases}.`,
    };

  const points = Math.round(Math.abs(difference) * 100);
  const gap =
    points === 0 ? 'about the same' : `${countOf(points, 'point')} ${difference > 0 ? 'higher' : 'lower'}`;
  const facts = `The draft's pass rate is ${gap}. Of ${cases}, it did better on ${better.length} and worse on ${worse.length}.`;
  const often = chance < 0.001 ? 'under 0.1' : (chance * 100).toFixed(chance < 0.1 ? 1 : 0);
  const odds = `Two equally good versions would differ this much ${often}% of the time.`;
  if (chance < SIGNIFICANCE) {
    const finding = difference > 0 ? 'better' : 'worse';
    return { finding, title: `The draft is ${finding}`, text: `${facts} ${odds}` };
  }
  const advice =
    changes < LEAST_CHANGES
      ? `At least ${LEAST_CHANGES} cases must differ to tell. Add cases.`
      : 'Add cases to tell.';
  return { finding: 'unclear', title: 'The difference could be chance', text: `${facts} ${odds} ${advice}` };
}

/** What the model was shown of the tools that differ between the versions. */
export function changedDefinitions({ lineups }: Evaluation): Record<ToolVersion, string> {
  const [published, draft] = [lineups.published, lineups.draft].map((lineup) =>
    lineup.map(([, tool]) => formatJson(offered(tool))),
  ) as [string[], string[]];
  const changed = (texts: string[]): string =>
    texts.filter((_, index) => published[index] !== draft[index]).join('\n');
  return { published: changed(published), draft: changed(draft) };
}
