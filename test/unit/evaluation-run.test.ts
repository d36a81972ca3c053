import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { BackOff } from '../../src/agent/evaluation/back-off.ts';
import { withTrials } from '../../src/agent/evaluation/evaluation.ts';
import { answersOf, measure } from '../../src/agent/evaluation/figures.ts';
import { judge } from '../../src/agent/evaluation/judge.ts';
import { runEvaluation } from '../../src/agent/evaluation/run.ts';
import { caseOf } from '../../src/agent/evaluation/suite.ts';
import { ModelError } from '../../src/agent/models/model-error.ts';
import { evaluationOf, route, validate, weather } from '../support/evaluation.ts';
import { PROVIDERS, serveModel } from '../support/model.ts';

const server = await serveModel();
afterAll(() => server.close());

const RIGHT = [['get_weather', { city: 'Oslo' }]];
const refusal = (status, message = 'No.') => ({ status, error: { message } });

async function run(evaluation, { onTrial, ...options } = {}) {
  const trials = [];
  await runEvaluation(evaluation, {
    ...{ modelFor: () => server.as(), validate, signal: new AbortController().signal, onPause() {} },
    onTrial(trial) {
      trials.push(trial);
      onTrial?.(trials.length);
    },
    ...options,
  });
  return withTrials(evaluation, trials);
}

describe('judging', () => {
  const inOslo = ['get_weather', { city: 'Oslo' }];
  const twoStops = ['plan_route', { stops: [{ at: 1 }, { at: 2 }] }];
  const stops = (...list) => [['plan_route', { stops: list }]];

  test.each([
    ['passed', 'more arguments than expected', inOslo, [['get_weather', { city: 'Oslo', days: 2 }]]],
    ['passed', 'a default', ['get_weather', { unit: 'C' }], [inOslo]],
    ['passed', 'null for left out', ['get_weather', { days: null }], [inOslo]],
    ['passed', 'one of several calls', inOslo, [['get_weather', { city: 'Rome' }], inOslo]],
    ['passed', 'no call', [null], []],
    ['passed', 'more keys in an item', twoStops, stops({ at: 1, by: 'car' }, { at: 2 })],
    ['wrong-tool', 'no call', inOslo, []],
    ['wrong-tool', 'a needless call', [null], [inOslo]],
    ['wrong-tool', 'another tool as well', inOslo, [inOslo, twoStops]],
    ['wrong-tool', 'a made-up tool', inOslo, [['forecast', {}]]],
    ['invalid-arguments', 'a wrong type', inOslo, [['get_weather', { city: 'Oslo', days: '2' }]]],
    ['wrong-arguments', 'another spelling', inOslo, [['get_weather', { city: 'oslo' }]]],
    ['wrong-arguments', 'another order', twoStops, stops({ at: 2 }, { at: 1 })],
    ['wrong-arguments', 'one more item', twoStops, stops({ at: 1 }, { at: 2 }, { at: 3 })],
  ])('%s: %s', async (verdict, _, expected, made) => {
    const calls = made.map(([name, values]) => ({
      ...{ name, argumentsText: JSON.stringify(values) },
      tool: [weather, route].find((tool) => tool.name === name),
    }));
    const judged = await judge(
      { calls, text: '' },
      caseOf('?', ...expected),
      evaluationOf().lineups.draft,
      validate,
    );
    expect(judged.value.verdict).toBe(verdict);
  });

  test('a check that cannot be made is not held against the model', async () => {
    server.script(RIGHT);
    const timedOut = async () => ({ ok: false, error: { kind: 'timeout', message: 'Too slow.' } });
    const { trials } = await run(evaluationOf(), { validate: timedOut });
    expect(trials).toEqual([{ arm: 0, case: 0, repeat: 0, failure: expect.stringContaining('Too slow.') }]);
  });
});

describe('running', () => {
  test.each(PROVIDERS)('%s is asked once for each repeat, and its arguments are judged', async (provider) => {
    server.script(RIGHT, [['get_weather', { city: 3 }]]);
    const modelFor = () => server.as(provider, { key: 'k' });
    const { trials } = await run(evaluationOf({ repeats: 2, system: 'Be brief.' }), { modelFor });
    expect(trials.map(({ answer }) => answer.verdict).sort()).toEqual(['invalid-arguments', 'passed']);
    expect(server.requests).toHaveLength(2);
    expect(JSON.stringify(server.requests[1].body)).toMatch(/Be brief\./);
  });

  test('a published version is offered under its own name, and counts as the same tool', async () => {
    server.script((request) => [[request.tools[0].function.name, { city: 'Oslo' }]]);
    const lineups = {
      draft: [['get_weather', weather]],
      published: [['get_weather', { ...weather, name: 'w.old' }]],
    };
    const arms = ['published', 'draft'].map((version) => ({ modelId: 'm', version }));
    const { trials } = await run(evaluationOf({ lineups, arms }));
    expect(trials.map(({ answer }) => answer.verdict)).toEqual(['passed', 'passed']);
    expect(server.requests.map(({ body }) => body.tools[0].function.name).sort()).toEqual([
      'get_weather',
      'w_old',
    ]);
  });

  test('a rate limit is waited out', async () => {
    server.script({ ...refusal(429), retryAfter: 1 }, RIGHT);
    const onPause = vi.fn();
    const { trials } = await run(evaluationOf({ repeats: 5 }), { onPause });
    expect(trials.map(({ answer }) => answer.verdict)).toEqual(Array(5).fill('passed'));
    expect(server.requests).toHaveLength(6);
    expect(onPause).toHaveBeenCalledExactlyOnceWith({ until: expect.any(Number), isRateLimit: true });
  });

  test('a refused request is no wrong answer, and only it is asked again', async () => {
    server.script(refusal(400, 'Too long.'), RIGHT);
    const first = await run(evaluationOf({ repeats: 3 }));
    expect(first.trials.filter(({ failure }) => failure?.includes('Too long.'))).toHaveLength(1);
    expect(measure(answersOf(first, 0), 'passed').value).toBe(1);
    server.script(RIGHT);
    expect((await run(first)).trials.map(({ answer }) => answer.verdict)).toEqual(Array(3).fill('passed'));
    expect(server.requests).toHaveLength(1);
  });

  test.each([
    [401, 3],
    [400, 8],
  ])('status %i throughout gives up on that model alone', async (status, most) => {
    server.script((request) => (request.model === 'bad' ? refusal(status) : RIGHT));
    const arms = ['bad', 'gone', 'good'].map((modelId) => ({ modelId, version: 'draft' }));
    const modelFor = (name) => (name === 'gone' ? undefined : server.as(undefined, { name }));
    const done = await run(evaluationOf({ arms, repeats: 12 }), { modelFor });
    expect(server.requests.filter(({ body }) => body.model === 'bad').length).toBeLessThanOrEqual(most);
    expect(arms.map((_, arm) => answersOf(done, arm).length)).toEqual([0, 0, 12]);
    expect(done.trials.find(({ arm }) => arm === 1).failure).toMatch(/removed/);
  });

  test('Stop keeps the answers so far, and records nothing of the requests under way', async () => {
    server.script(RIGHT, RIGHT, () => new Promise(() => {}));
    const stopper = new AbortController();
    const onTrial = (count) => count === 2 && stopper.abort();
    const { trials } = await run(evaluationOf({ repeats: 10 }), { signal: stopper.signal, onTrial });
    expect(trials.map(({ answer }) => answer.verdict)).toEqual(['passed', 'passed']);
  });
});

describe('backing off', () => {
  afterEach(() => vi.useRealTimers());

  /** The seconds on a fake clock at which a request that always fails is tried. */
  async function triesOf(error) {
    vi.useFakeTimers({ now: 0 });
    const times = [];
    const request = async () => times.push(Date.now() / 1000) && Promise.reject(error);
    const ended = expect(new BackOff(() => {}).retry(request, new AbortController().signal)).rejects.toBe(
      error,
    );
    await vi.runAllTimersAsync();
    await ended;
    return times;
  }

  test.each([
    ['rate-limit', undefined, [0, 1, 3, 7, 15, 31, 63, 123]],
    ['server', 20_000, [0, 20, 40]],
    ['rate-limit', 3_600_000, [0]],
    ['quota', undefined, [0]],
  ])('%s, asked to wait %s ms', async (kind, waitMs, times) => {
    expect(await triesOf(new ModelError(kind, '', waitMs))).toEqual(times);
  });

  test('other requests wait too, until Stop', async () => {
    vi.useFakeTimers();
    const [backOff, stopper, other] = [new BackOff(() => {}), new AbortController(), vi.fn()];
    const first = backOff.retry(() => Promise.reject(new ModelError('rate-limit', '', 9000)), stopper.signal);
    await vi.advanceTimersByTimeAsync(1);
    const ended = Promise.allSettled([first, backOff.retry(other, stopper.signal)]);
    await vi.advanceTimersByTimeAsync(8000);
    stopper.abort('stopped');
    expect((await ended).map(({ reason }) => reason)).toEqual(['stopped', 'stopped']);
    expect(other).not.toHaveBeenCalled();
  });
});
