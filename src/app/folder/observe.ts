import { isNeverRead } from '../../formats/project/out-of-reach.ts';
import type { Disk } from './disk.ts';

interface ChangeRecord {
  type: 'appeared' | 'disappeared' | 'modified' | 'moved' | 'unknown' | 'errored';
  relativePathComponents?: string[];
  relativePathMovedFrom?: string[] | null;
}

declare const FileSystemObserver:
  | (new (listener: (records: ChangeRecord[]) => void) => {
      observe(handle: FileSystemHandle, options: { recursive: boolean }): Promise<void>;
      disconnect(): void;
    })
  | undefined;

/** Gives the function that stops it, or nothing where the browser cannot observe the folder. */
export async function observe(
  folder: FileSystemDirectoryHandle,
  disk: Disk,
  { onChange, onEnd }: Record<'onChange' | 'onEnd', () => void>,
): Promise<(() => void) | undefined> {
  if (typeof FileSystemObserver === 'undefined') return undefined;
  const observer = new FileSystemObserver((records) => {
    if (records.some(({ type }) => type === 'errored')) onEnd();
    void isNews(records, disk).then((isSo) => isSo && onChange());
  });
  try {
    await observer.observe(folder, { recursive: true });
    return () => observer.disconnect();
  } catch {
    // Such as past the system's limit on watched folders.
    return undefined;
  }
}

/** Not the page's own writes, nor git's or a build's work on files that are never read. */
async function isNews(records: ChangeRecord[], disk: Disk): Promise<boolean> {
  const read = new Set<string>();
  for (const { type, relativePathComponents: to, relativePathMovedFrom: from } of records) {
    if (type === 'unknown' || type === 'errored') return true;
    for (const path of [to, from]
      .flatMap((names) => names?.join('/') ?? [])
      .filter((each) => !isNeverRead(each))) {
      if (disk.hasRead(path)) read.add(path);
      else if (type !== 'modified') return true;
    }
  }
  return !(await disk.areUnchanged([...read]));
}
