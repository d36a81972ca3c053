export type LoadProgress =
  | { stage: 'downloading'; fraction: number }
  /** With no fraction, the package is being looked for or its size is not known. */
  | { stage: 'fetching'; name: string; fraction?: number }
  | { stage: 'starting' | 'bundling' | 'importing' }
  | undefined;

const listeners = new Set<(progress: LoadProgress) => void>();
/** Python and packages load side by side. The one that began first is shown. */
const underWay = new Map<object, LoadProgress>();

/** Hears how loading Python or a package is going, and `undefined` when it is over. */
export function onLoadProgress(listener: (progress: LoadProgress) => void, until: AbortSignal): void {
  listeners.add(listener);
  until.addEventListener('abort', () => listeners.delete(listener));
}

/** Shows `first`, and then whatever the work reports, for as long as it lasts. */
export async function showingProgress<Value>(
  first: LoadProgress,
  work: (report: (progress: LoadProgress) => void) => Promise<Value>,
): Promise<Value> {
  const task = {};
  underWay.set(task, first);
  announce();
  try {
    return await work((progress) => {
      if (underWay.has(task)) underWay.set(task, progress);
      announce();
    });
  } finally {
    underWay.delete(task);
    announce();
  }
}

function announce(): void {
  const progress = [...underWay.values()].find(Boolean);
  for (const listener of listeners) listener(progress);
}
