import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare, measure } from '../../src/agent/evaluation/figures.ts';
import { confusionOf, mistakesOf } from '../../src/agent/evaluation/mistakes.ts';
import { chanceOf, rateOf } from '../../src/agent/evaluation/statistics.ts';
import { caseOf } from '../../src/agent/evaluation/suite.ts';
import { conclusionOf } from '../../src/features/evaluations/comparison.ts';
import { percent } from '../../src/features/evaluations/report.ts';

const VERDICTS = { P: 'passed', T: 'wrong-tool', I: 'invalid-arguments', A: 'wrong-arguments' };
const repeat = (count, value) => Array.from({ length: count }, () => value);

/** One text for each case, with one letter for each of its answers. */
function answersFrom(cases, itemAt = (index) => caseOf(`Prompt ${index}`, 'a', { x: 1 })) {
  return cases.flatMap((letters, index) =>
    [...letters].map((letter) => {
      const chosen = letter === 'T' ? 'b' : itemAt(index).tool;
      const calls = [{ name: chosen, argumentsText: letter }];
      return { index, item: itemAt(index), answer: { verdict: VERDICTS[letter], chosen, calls } };
    }),
  );
}

describe('rates', () => {
  // From SciPy's binomtest(k, n).proportion_ci(method='wilson').
  test.each([
    [81, 263, 0.2553, 0.3662],
    [0, 20, 0, 0.1611],
    [29, 29, 0.883, 1],
  ])('%i of %i has the known interval', (good, count, low, high) => {
    const rate = rateOf([...repeat(good, 1), ...repeat(count - good, 0)]);
    expect(rate.low).toBeCloseTo(low, 4);
    expect(rate.high).toBeCloseTo(high, 4);
  });

  test('neither repeats nor copies of a prompt narrow the interval', () => {
    const once = measure(answersFrom(['P', 'P', 'T']), 'passed');
    expect(measure(answersFrom(['PPPPP', 'PPPPP', 'TTTTT']), 'passed')).toEqual(once);
    const copies = answersFrom([...'PPTPPT'], (index) =>
      caseOf(`${index < 3 ? 'q' : ' q'}${index % 3}`, 'a'),
    );
    expect(measure(copies, 'passed')).toEqual(once);
  });

  test('prompts that differ in capitals or spacing are cases of their own', () => {
    const prompts = ['Ship to us', 'Ship to US', 'Ship to\nus'];
    const answers = answersFrom([...'PTT'], (index) => caseOf(prompts[index], 'a'));
    expect(measure(answers, 'passed').caseCount).toBe(3);
  });

  test('the interval of a perfect score ends at 100%, and that of none starts at 0%', () => {
    for (let count = 1; count <= 1000; count++)
      expect([rateOf(repeat(count, 0)).low, rateOf(repeat(count, 1)).high].map(percent)).toEqual([0, 100]);
  });

  test('a case that lost answers weighs as much as the others', () => {
    expect(measure(answersFrom(['PPPPP', 'T']), 'passed').value).toBe(0.5);
  });

  test('arguments are judged only where the right tool was called, and some were expected', () => {
    const items = [
      caseOf('1', 'a', { x: 1 }),
      caseOf('2', 'a', { x: 1 }),
      caseOf('3', 'a'),
      caseOf('4', null),
    ];
    const answers = answersFrom(['PAIT', 'TTTT', 'PPPP', 'PPPP'], (index) => items[index]);
    expect(measure(answers, 'passed')).toMatchObject({ value: 2.25 / 4, caseCount: 4 });
    expect(measure(answers, 'rightTool')).toMatchObject({ value: 2.75 / 4, caseCount: 4 });
    expect(measure(answers, 'validArguments')).toMatchObject({ value: (2 / 3 + 1) / 2, caseCount: 2 });
    expect(measure(answers, 'rightArguments')).toMatchObject({ value: 1 / 3, caseCount: 1 });
    expect(measure([], 'passed')).toBeUndefined();
  });

  test('rounding never makes a rate look perfect', () => {
    expect([0, 0.001, 0.5, 0.999, 1].map(percent)).toEqual([0, 1, 50, 99, 100]);
  });
});

describe('comparing', () => {
  test('the p-value is that of trying every flip of signs', () => {
    const thirds = fc.array(fc.integer({ min: -3, max: 3 }), { maxLength: 9 });
    const law = fc.property(thirds, (steps) => {
      const sums = steps.reduce((all, step) => all.flatMap((sum) => [sum + step, sum - step]), [0]);
      const asFar = sums.filter((sum) => Math.abs(sum) >= Math.abs(sums[0]));
      expect(chanceOf(steps.map((step) => step / 3))).toBeCloseTo(asFar.length / sums.length, 12);
    });
    fc.assert(law, { seed: 1 });
  });

  test.each([
    ['No difference', ['PT', 'P'], ['TP', 'P']],
    ['The difference could be chance', repeat(5, 'TTTTTTTTTT'), repeat(5, 'PPPPPPPPPP')],
    ['The difference could be chance', [...'TTTTTTPPP'], [...'PPPPPPTTT']],
    ['The draft is better', [...repeat(6, 'T'), ...repeat(90, 'P')], repeat(96, 'P')],
    ['The draft is worse', repeat(7, 'PPP'), repeat(7, 'PPA')],
  ])('%s', (title, published, draft) => {
    expect(conclusionOf(compare(answersFrom(published), answersFrom(draft))).title).toBe(title);
  });

  test('only cases that both versions answered are compared', () => {
    const comparison = compare(answersFrom(['T', '', 'T']), answersFrom(['P', 'T', '']));
    expect(comparison).toMatchObject({ caseCount: 1, difference: 1, worse: [], chance: 1 });
    expect(compare(answersFrom(['T']), [])).toBeUndefined();
  });
});

test('confusions and mistakes are counted', () => {
  const answers = answersFrom(['PTT', 'PPP', 'AAI'], (index) => caseOf(`${index}`, ['a', null, 'a'][index]));
  expect(confusionOf(answers)).toEqual({
    chosen: ['a', null, 'b'],
    rows: [
      { expected: 'a', counts: [4, 0, 2], total: 6 },
      { expected: null, counts: [0, 3, 0], total: 3 },
    ],
  });
  expect(mistakesOf(answers).map(({ index, count, outOf }) => [index, count, outOf])).toEqual([
    [0, 2, 3],
    [2, 2, 3],
    [2, 1, 3],
  ]);
});
