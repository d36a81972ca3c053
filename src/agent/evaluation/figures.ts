// What an evaluation's answers add up to. A request without an answer counts for nothing here.
import type { JudgedAnswer, Evaluation, Verdict } from './evaluation.ts';
import { chanceOf, mean, rateOf, type Rate } from './statistics.ts';
import { expectedArguments, expectedCalls, promptKey, type Case } from './suite.ts';

export type Measure = 'passed' | 'rightTool' | 'validArguments' | 'rightArguments';

export interface Answered {
  /** The case's place in the list. */
  index: number;
  item: Case;
  answer: JudgedAnswer;
}

interface CaseChange {
  item: Case;
  /** The shares of its answers that passed. */
  published: number;
  draft: number;
}

export interface Comparison {
  /** Cases that have answers for both versions. */
  caseCount: number;
  /** The draft's rate of passes less the published one's, over those cases. */
  difference: number;
  better: CaseChange[];
  worse: CaseChange[];
  /** The two-sided p-value. */
  chance: number;
}

const hadCallToCheck = ({ item, answer }: Answered): boolean =>
  item.tool !== null && answer.verdict !== 'wrong-tool';

/** Which answers each rate is about, and the verdicts that count for it. */
const MEASURES: Record<Measure, { isAbout: (answered: Answered) => boolean; good: Verdict[] }> = {
  passed: { isAbout: () => true, good: ['passed'] },
  rightTool: { isAbout: () => true, good: ['passed', 'wrong-arguments', 'invalid-arguments'] },
  validArguments: { isAbout: hadCallToCheck, good: ['passed', 'wrong-arguments'] },
  rightArguments: {
    isAbout: (answered) => hadCallToCheck(answered) && expectsArguments(answered.item),
    good: ['passed'],
  },
};

function expectsArguments(item: Case): boolean {
  return expectedCalls(item).some((call) => Object.keys(expectedArguments(call)).length > 0);
}

export function answersOf({ trials, cases }: Evaluation, arm: number): Answered[] {
  return trials
    .flatMap(({ arm: trialArm, case: index, answer }) => {
      const item = cases[index];
      return trialArm === arm && answer && item ? [{ index, item, answer }] : [];
    })
    .sort((first, second) => first.index - second.index);
}

/** For each distinct prompt, the share of its answers that were good. */
function sharesOf(answers: Answered[], measure: Measure): Map<string, { item: Case; share: number }> {
  const { isAbout, good } = MEASURES[measure];
  const marks = new Map<string, { item: Case; scores: number[] }>();
  for (const { item, answer } of answers.filter(isAbout)) {
    const key = promptKey(item);
    const entry = marks.get(key) ?? { item, scores: [] };
    entry.scores.push(Number(good.includes(answer.verdict)));
    marks.set(key, entry);
  }
  return new Map([...marks].map(([key, { item, scores }]) => [key, { item, share: mean(scores) }]));
}

export function measure(answers: Answered[], name: Measure): Rate | undefined {
  return rateOf([...sharesOf(answers, name).values()].map(({ share }) => share));
}

/** Case by case, so that how hard a case is cancels out. */
export function compare(published: Answered[], draft: Answered[]): Comparison | undefined {
  const before = sharesOf(published, 'passed');
  const pairs = [...sharesOf(draft, 'passed')].flatMap(([key, { item, share }]): CaseChange[] => {
    const old = before.get(key);
    return old ? [{ item, published: old.share, draft: share }] : [];
  });
  if (pairs.length === 0) return undefined;
  const differences = pairs.map((pair) => pair.draft - pair.published);
  return {
    caseCount: pairs.length,
    difference: mean(differences),
    better: pairs.filter((pair) => pair.draft > pair.published),
    worse: pairs.filter((pair) => pair.draft < pair.published),
    chance: chanceOf(differences),
  };
}
