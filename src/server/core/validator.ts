// Takes the place of sandbox/validator/client.ts in a server.
import { checksOn } from '../../sandbox/validator/checks.ts';
import type { ValidatorJob } from '../../sandbox/validator/protocol.ts';
import { WorkerPool } from '../../sandbox/workers/pool.ts';
import type { SourceUnit } from '../../source/javascript/compile.ts';
import { startWorker } from './processes.ts';

export type CheckerJob = ValidatorJob | { compile: SourceUnit };

export const checkerPool = new WorkerPool<CheckerJob>({
  size: 2,
  start: () => startWorker({ role: 'checker' }),
});

export const { validateArguments, findOutputMismatch, findSchemaProblem } = checksOn(checkerPool);
