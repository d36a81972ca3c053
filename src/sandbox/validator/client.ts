import { WorkerClient, launchInPage } from '../workers/client.ts';
import { WorkerPool } from '../workers/pool.ts';
import { startAgainIfLate } from '../workers/start-again.ts';
import { validatorOn } from './checks.ts';
import type { ValidatorJob } from './protocol.ts';

export const validatorPool = new WorkerPool<ValidatorJob>({
  size: 2,
  async start() {
    const { text } = await import('./worker.ts?bundle');
    // Under a debugger, Firefox now and then hangs as it starts the nested worker, and reports no error.
    return startAgainIfLate(() => {
      const relay = new Worker(new URL('./relay.worker.ts', import.meta.url), { type: 'module' });
      return WorkerClient.start(launchInPage(relay, text));
    });
  },
});

export const validator = validatorOn(validatorPool);
export const { validateArguments, findSchemaProblem } = validator;
