import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { whileAwake } from '../../src/node/cli/mcp/while-awake.ts';

const never = () => new Promise(() => undefined);
const PAGE = { patienceMs: 30_000, whenSilent: 'It is asleep.' };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a call to a tab that is asleep fails, and a long call to one that is awake does not', async () => {
  const asleep = whileAwake({ ...PAGE, ping: never }, never()).catch(({ message }) => message);
  const long = new Promise((resolve) => setTimeout(resolve, 170_000, 'done'));
  const awake = whileAwake({ ...PAGE, ping: () => Promise.resolve() }, long);

  await vi.advanceTimersByTimeAsync(30_000);
  expect(await asleep).toBe('It is asleep.');
  await vi.advanceTimersByTimeAsync(140_000);
  expect(await awake).toBe('done');
  await vi.advanceTimersByTimeAsync(0);
  expect(vi.getTimerCount()).toBe(0);
});
