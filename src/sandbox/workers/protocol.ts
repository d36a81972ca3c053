/** Page to worker. A worker has one job at a time, and `id` is that job's. */
export type PageMessage<Job> =
  | { type: 'job'; id: number; job: Job }
  | { type: 'answer'; id: number; number: number; answer: unknown };

/** Worker to page. The page trusts none of it: tool code may have written it. */
export type WorkerMessage =
  | { type: 'ready' }
  | { type: 'event'; id: number; event: unknown }
  | { type: 'question'; id: number; number: number; question: unknown }
  /** The answer to that question is no longer wanted, so the page may give up on it. */
  | { type: 'withdraw'; id: number; number: number }
  | { type: 'result'; id: number; result: unknown }
  /** The worker cannot go on. */
  | { type: 'crash'; message: string };
