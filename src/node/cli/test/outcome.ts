/** What became of a test, or of something that kept tests from running. */
export interface Outcome {
  /** `error` is for what gave no verdict, such as an unreadable tool file or a crashed browser. */
  status: 'passed' | 'failed' | 'skipped' | 'error';
  /** The tool, or the file at fault. */
  suite: string;
  name: string;
  /** The tool's source, as a path from the current folder. */
  file?: string;
  /** Why it did not pass. */
  causes: string[];
  durationMs: number;
}

export type Counts = Record<Outcome['status'], number>;

export function countsOf(outcomes: Outcome[]): Counts {
  const counts = { passed: 0, failed: 0, skipped: 0, error: 0 };
  for (const { status } of outcomes) counts[status]++;
  return counts;
}

export function titleOf({ suite, name }: Pick<Outcome, 'suite' | 'name'>): string {
  return `${suite} > ${name}`;
}

/** An error that belongs to no one test. */
export function errorOutcome(name: string, cause: string, suite = 'toolwright'): Outcome {
  return { status: 'error', suite, name, causes: [cause], durationMs: 0 };
}
