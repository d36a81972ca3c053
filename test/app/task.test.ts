import { expect, test } from 'vitest';
import { ListTask, Task } from '../../src/app/task.svelte.ts';

const whenStopped = (outcome) => (signal) =>
  new Promise((stopped) => signal.addEventListener('abort', stopped)).then(outcome);

test('a second run does nothing, and what a stopped run gives counts', async () => {
  const task = new Task();
  const running = task.run(whenStopped(() => 'cancelled'));
  await task.run(async () => 'second');
  task.stop();
  await running;
  expect([task.value, task.isRunning]).toEqual(['cancelled', false]);
});

test.each([() => 'late', () => Promise.reject(new Error('late'))])(
  'abandoned work leaves no mark: %#',
  async (end) => {
    const task = new Task();
    const first = task.restart(whenStopped(end));
    void task.restart(() => new Promise(() => undefined));
    await first;
    expect([task.value, task.error, task.isRunning]).toEqual([undefined, undefined, true]);
  },
);

test('a failure is thrown by run, and kept by restart', async () => {
  const task = new Task();
  const fail = () => Promise.reject(new Error('No.'));
  await expect(task.run(fail)).rejects.toThrow('No.');
  await task.restart(fail);
  expect([task.error, task.isRunning]).toEqual(['No.', false]);
});

test('a list that is stopped counts only what it finished', async () => {
  const task = new ListTask();
  await task.each([1, 2, 3], async (item) => item === 2 && task.stop());
  expect([task.done, task.total]).toEqual([1, 3]);
});
