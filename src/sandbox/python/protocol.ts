import type { Job } from '../../runtime/job.ts';
import type { SandboxJob } from '../execute.ts';

export interface PythonSetup {
  library: Blob;
  /** Absent for the one worker that makes it. */
  snapshot?: Blob;
}

export type PythonWork = Job & { source: string; entry: string | undefined };

export type PythonRequest = SandboxJob<PythonWork> | { check: string } | 'snapshot';
