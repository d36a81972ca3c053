import type { Evaluation } from './evaluation.ts';
import type { Answered } from './figures.ts';

type Choice = string | null;

/** Which tool was called when which was expected. `null` is no tool. */
export interface Confusion {
  chosen: Choice[];
  /** `counts` follow `chosen`. */
  rows: { expected: Choice; counts: number[]; total: number }[];
}

/** A wrong answer, and how many of its case's answers were like it. */
export interface Mistake extends Answered {
  count: number;
  outOf: number;
}

/** Rows and columns start in the same order, so that right answers lie on the diagonal. */
export function confusionOf(answers: Answered[]): Confusion {
  const inOrder = (choices: Choice[]): Choice[] =>
    [...new Set(choices)].sort((a, b) => (a === null ? 1 : b === null ? -1 : a.localeCompare(b)));
  const expectations = inOrder(answers.map(({ item }) => item.tool));
  const chosen = [...new Set([...expectations, ...inOrder(answers.map(({ answer }) => answer.chosen))])];
  const rows = expectations.map((expected) => {
    const made = answers.filter(({ item }) => item.tool === expected).map(({ answer }) => answer.chosen);
    const counts = chosen.map((choice) => made.filter((other) => other === choice).length);
    return { expected, counts, total: made.length };
  });
  return { chosen, rows };
}

export function mistakesOf(answers: Answered[]): Mistake[] {
  const totals = new Map<number, number>();
  for (const { index } of answers) totals.set(index, (totals.get(index) ?? 0) + 1);
  const mistakes = new Map<string, Mistake>();
  for (const answered of answers) {
    const { index, answer } = answered;
    if (answer.verdict === 'passed') continue;
    const key = JSON.stringify([index, answer.calls]);
    const mistake = mistakes.get(key) ?? { ...answered, count: 0, outOf: totals.get(index) ?? 0 };
    mistakes.set(key, { ...mistake, count: mistake.count + 1 });
  }
  return [...mistakes.values()];
}

/** Why requests gave nothing to judge: each cause once, with the model and the cases that it met. */
export function failuresOf({
  trials,
  arms,
}: Evaluation): { cause: string; count: number; cases: number[] }[] {
  const byCause = new Map<string, number[]>();
  for (const { arm, case: index, failure } of trials) {
    if (failure === undefined) continue;
    const cause = `${arms[arm]?.modelLabel ?? ''}: ${failure}`;
    byCause.set(cause, [...(byCause.get(cause) ?? []), index]);
  }
  return [...byCause].map(([cause, cases]) => ({
    cause,
    count: cases.length,
    cases: [...new Set(cases)].sort((first, second) => first - second),
  }));
}
