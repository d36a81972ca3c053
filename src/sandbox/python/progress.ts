export type PythonProgress = { stage: 'downloading'; fraction: number } | { stage: 'starting' } | undefined;

const progressListeners = new Set<(progress: PythonProgress) => void>();

/** Hears how Python's first load is going, and `undefined` when it is over. */
export function onPythonProgress(listener: (progress: PythonProgress) => void): void {
  progressListeners.add(listener);
}

export function reportProgress(progress: PythonProgress): void {
  for (const listener of progressListeners) listener(progress);
}
