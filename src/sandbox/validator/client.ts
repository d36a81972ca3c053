import { WorkerClient, launchInPage } from '../workers/client.ts';
import { WorkerPool } from '../workers/pool.ts';
import { startAgainIfLate } from '../workers/start-again.ts';
import { checksOn } from './checks.ts';
import type { ValidatorJob } from './protocol.ts';

export const validatorPool = new WorkerPool<ValidatorJob>({
  size: 2,
  async start() {
    const { text } = await import('./worker.ts?bundle');
    // In Firefox the nested worker now and then never answers, and reports no error.
    return startAgainIfLate(() => {
      const relay = new Worker(new URL('./relay.worker.ts', import.meta.url), { type: 'module' });
      return WorkerClient.start(launchInPage(relay, text));
    });
  },
});

export const { validateArguments, findOutputMismatch, findSchemaProblem } = checksOn(validatorPool);
