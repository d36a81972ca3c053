import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { currentIdOf, withCurrentModels } from '../../src/agent/evaluation/arms.ts';
import { BackOff } from '../../src/agent/evaluation/back-off.ts';
import { withTrials } from '../../src/agent/evaluation/evaluation.ts';
import { answersOf, measure } from '../../src/agent/evaluation/figures.ts';
import { judge } from '../../src/agent/evaluation/judge.ts';
import { runEvaluation } from '../../src/agent/evaluation/run.ts';
import { argumentsProblem, caseOf, expectedCall, expectedCalls } from '../../src/agent/evaluation/suite.ts';
import { ModelError } from '../../src/agent/models/model-error.ts';
import { casesFromTurns } from '../../src/features/evaluations/cases-from-chat.ts';
import { serveOnLoopback } from '../support/api.ts';
import { evaluationOf, route, validate, weather } from '../support/evaluation.ts';
import { PROVIDERS, serveModel } from '../support/model.ts';

const server = await serveModel();
afterAll(() => server.close());

const RIGHT = [['get_weather', { city: 'Oslo' }]];
const found = (value) => ({ ok: true, value });
const refusal = (status, message = 'No.') => ({ status, error: { message } });

async function run(evaluation, { onTrial, ...options } = {}) {
  const trials = [];
  await runEvaluation(evaluation, {
    modelFor: () => found(server.as()),
    validate,
    signal: new AbortController().signal,
    onPause() {},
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

  async function verdictOn(item, made) {
    const calls = made.map(([name, values]) => ({
      name,
      argumentsText: JSON.stringify(values),
      tool: [weather, route].find((tool) => tool.name === name),
    }));
    return (await judge({ calls, text: '' }, item, evaluationOf().lineups.draft, validate)).value.verdict;
  }

  test.each([
    ['passed', 'more arguments than expected', inOslo, [['get_weather', { city: 'Oslo', days: 2 }]]],
    ['passed', 'a default', ['get_weather', { unit: 'C' }], [inOslo]],
    ['passed', 'null for left out', ['get_weather', { days: null }], [inOslo]],
    ['passed', 'null for left out, with a default', ['get_weather', { unit: null }], [inOslo]],
    [
      'passed',
      'null for null, with a default',
      ['get_weather', { unit: null }],
      [['get_weather', { city: 'Oslo', unit: null }]],
    ],
    [
      'wrong-arguments',
      'a value for null',
      ['get_weather', { unit: null }],
      [['get_weather', { city: 'Oslo', unit: 'F' }]],
    ],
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
    expect(await verdictOn(caseOf('?', ...expected), made)).toBe(verdict);
  });

  const inRome = ['get_weather', { city: 'Rome' }];
  test.each([
    ['passed', 'in another order', [twoStops, inRome, inOslo]],
    ['wrong-tool', 'one tool left out', [inOslo, inRome]],
    ['wrong-arguments', 'one call left out', [inOslo, twoStops]],
    ['invalid-arguments', 'one invalid', [inOslo, inRome, ['plan_route', {}]]],
  ])('%s: several expected calls, %s', async (verdict, _, made) => {
    const also = [expectedCall(...inRome), expectedCall(...twoStops)];
    expect(await verdictOn({ ...caseOf('?', ...inOslo), also }, made)).toBe(verdict);
  });

  test('one call does not count for two that are expected', async () => {
    const item = { ...caseOf('?', ...inOslo), also: [expectedCall('get_weather', {})] };
    expect(await verdictOn(item, [inOslo])).toBe('wrong-arguments');
    expect(await verdictOn(item, [inRome, inOslo])).toBe('passed');
  });

  test.each([
    ['two tools', [inOslo, twoStops]],
    ['one tool twice', [inOslo, inRome]],
    ['a null that a default replaces', [['get_weather', { city: 'Oslo', unit: null }]]],
    ['an argument that the tool does not take', [['get_weather', { city: 'Oslo', mood: 'good' }]]],
  ])('a case made from a reply with %s passes on that reply', async (_, made) => {
    const calls = made.map(([toolId, values]) => ({
      toolId,
      argumentsText: JSON.stringify(values),
      run: {},
    }));
    const tools = new Map(evaluationOf().lineups.draft);
    const [{ item }] = casesFromTurns([{ prompt: '?', steps: [{ calls, usage: {} }] }], tools);
    const problems = expectedCalls(item).map((call) => argumentsProblem(call, tools.get(call.tool)));
    expect(problems).toEqual(made.map(() => undefined));
    expect(await verdictOn(item, made)).toBe('passed');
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
    const modelFor = () => found(server.as(provider, { key: 'k' }));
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

  test.each([
    [{ content: 'Let me look that', finishReason: 'length' }, /length limit/],
    [{ content: 'Let me look that', finishReason: 'content_filter' }, /filter/],
    [{ content: 'Let me look that', finishReason: 'paused' }, /without saying/],
    [{ content: ' ' }, /empty/],
  ])('the reply %j does not pass for a choice to call no tool', async (reply, cause) => {
    server.script(reply);
    const { trials } = await run(evaluationOf({ cases: [caseOf('Hello.', null)] }));
    expect(trials).toEqual([{ arm: 0, case: 0, repeat: 0, failure: expect.stringMatching(cause) }]);
  });

  test('prompts that moderation flags do not end the run, however many', async () => {
    const error = {
      code: 403,
      message: 'Your input was flagged.',
      metadata: { reasons: ['violence'], flagged_input: 'Hit' },
    };
    const flagging = await serveOnLoopback((_, response) =>
      response.writeHead(403).end(JSON.stringify({ error })),
    );
    const modelFor = () => found(server.as(undefined, { baseUrl: flagging.origin }));
    const { trials } = await run(evaluationOf({ repeats: 12 }), { modelFor }).finally(flagging.close);
    expect(trials.map(({ failure }) => failure)).toEqual(Array(12).fill(expect.stringContaining('flagged')));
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
    const modelFor = ({ modelId: name }) =>
      name === 'gone' ? currentIdOf(arms[1], []) : found(server.as(undefined, { name }));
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

describe('resuming', () => {
  const small = { modelId: 'm', modelLabel: 'small (Other)', modelIdentity: 'here small' };
  const large = { modelId: 'm', modelLabel: 'large (Other)', modelIdentity: 'here large' };

  test.each([large, { ...small, modelIdentity: 'there small' }])(
    'a model that has answered is not replaced by $modelIdentity',
    (edited) => {
      const answered = evaluationOf({ arms: [small], trials: [{ arm: 0, answer: {} }] });
      expect(withCurrentModels(answered, [edited]).arms).toEqual([small]);
      expect(currentIdOf(small, [edited]).error).toMatch(/has been changed/);
    },
  );

  test('a model that has not answered goes on under its new name', () => {
    const failed = evaluationOf({ arms: [small], trials: [{ arm: 0, failure: 'No such model.' }] });
    expect(withCurrentModels(failed, [large]).arms).toEqual([large]);
  });

  test('a model that was added again is found', () => {
    expect(currentIdOf(small, [large, { ...small, modelId: 'new' }]).value).toBe('new');
  });

  test('an older record goes by its label', () => {
    const older = { ...small, modelIdentity: undefined };
    expect([small, large].map((model) => currentIdOf(older, [model]).ok)).toEqual([true, false]);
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
