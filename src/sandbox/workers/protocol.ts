/** Page to worker. A worker has one job at a time. */
export interface JobMessage<Job> {
  id: number;
  job: Job;
}

/** Worker to page. The page trusts none of it: tool code may have written it. */
export type WorkerMessage =
  | { type: 'ready' }
  | { type: 'event'; id: number; event: unknown }
  | { type: 'result'; id: number; result: unknown }
  /** The worker cannot go on. */
  | { type: 'crash'; message: string };
