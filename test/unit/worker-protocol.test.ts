import { expect, test, vi } from 'vitest';
import { WorkerClient } from '../../src/sandbox/workers/client.ts';
import { startAgainIfLate } from '../../src/sandbox/workers/start-again.ts';

/** A worker that is ready at once, and answers its job with these messages. */
async function workerSending(...messages) {
  const terminate = vi.fn();
  const client = await WorkerClient.start((port) => {
    port.onmessage = ({ data }) => data.type === 'job' && messages.forEach((each) => port.postMessage(each));
    port.postMessage({ type: 'ready' });
    return terminate;
  });
  return { client, terminate };
}

const question = { type: 'question', id: 1, number: 1 };

test.each([
  ['no object', ['result']],
  ["another job's result", [{ type: 'result', id: 2, result: 'forged' }]],
  ['a second "ready"', [{ type: 'ready' }]],
  ['an event that is refused', [{ type: 'event', id: 1, event: 'bad' }]],
  ['two questions under one number', [question, question]],
])('a worker that sends %s is terminated', async (_, messages) => {
  const { client, terminate } = await workerSending(...messages);
  const onEvent = () => {
    throw new Error('Refused');
  };
  const reply = await client.request('job', {
    timeoutMs: 30_000,
    onEvent,
    onQuestion: () => new Promise(() => {}),
  });
  expect(reply.status).toBe('crashed');
  expect(terminate).toHaveBeenCalledOnce();
});

test('a finished job can ask for nothing more, and its open question is aborted', async () => {
  const result = { type: 'result', id: 1, result: 7 };
  const { client, terminate } = await workerSending(question, result, { ...question, number: 2 });
  const onQuestion = vi.fn(() => new Promise(() => {}));
  expect(await client.request('job', { timeoutMs: 30_000, onQuestion })).toMatchObject({ result: 7 });
  await expect.poll(() => terminate).toHaveBeenCalledOnce();
  expect(onQuestion.mock.calls.map(([, { signal }]) => signal.aborted)).toEqual([true]);
});

test('a worker that is late to start is replaced, and ended if it comes after all', async () => {
  const [late, prompt] = [await workerSending(), await workerSending()];
  let arrive;
  const starts = [new Promise((resolve) => (arrive = resolve)), Promise.resolve(prompt.client)];
  expect(await startAgainIfLate(() => starts.shift(), 1)).toBe(prompt.client);
  arrive(late.client);
  await expect.poll(() => late.terminate).toHaveBeenCalledOnce();
  expect(prompt.terminate).not.toHaveBeenCalled();
  prompt.client.terminate();
});
