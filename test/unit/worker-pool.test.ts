import { expect, test, vi } from 'vitest';
import { WorkerPool } from '../../src/sandbox/workers/pool.ts';

test('preparing during a job starts no second worker, but one that dies is replaced', async () => {
  const worker = { isAlive: true, request: () => Promise.resolve({ status: 'done' }) };
  const start = vi.fn(() => Promise.resolve(worker));
  const pool = new WorkerPool({ start, size: 2 });
  const job = pool.request('a job', {});
  pool.prepare();
  await job;
  pool.prepare();
  expect(start).toHaveBeenCalledTimes(1);

  worker.request = () => {
    worker.isAlive = false;
    return Promise.resolve({ status: 'timeout' });
  };
  await pool.request('another', {});
  expect(start).toHaveBeenCalledTimes(2);
});
