import { FileSet } from '../../source/files/file-set.ts';
import { filesFrom, recordsOf } from '../../storage/files.ts';
import type { FileHashes, StoredTool } from '../../storage/records.ts';
import type { StoredFile } from '../../storage/types.ts';
import { languageOfFile } from '../../tool/files.ts';
import type { Tool } from '../../tool/types.ts';
import { isOwn } from '../run/access.ts';

type User = Pick<StoredTool, 'draft' | 'provenance' | 'allowedFiles'>;

/** A project's files at one moment, and what each of its tools gets of them. */
export class FileView {
  /** In order of path. */
  readonly records: StoredFile[];
  readonly set: FileSet;
  readonly #byPath: Map<string, StoredFile>;

  constructor(records: StoredFile[]) {
    this.records = records.toSorted((a, b) => (a.path < b.path ? -1 : 1));
    this.set = new FileSet(filesFrom(this.records));
    this.#byPath = new Map(records.map((file) => [file.path, file]));
  }

  find(path: string): StoredFile | undefined {
    return this.#byPath.get(path);
  }

  /**
   * The files that the tool gets. Naming one is enough only where both are the person's own: an imported tool could name
   * their customers.csv, and an imported requests.py would answer their own tool's `import requests`.
   */
  usedBy({ draft, provenance, allowedFiles = [] }: User): StoredFile[] {
    const allowed = new Set(allowedFiles);
    const isOutsideCode = (path: string): boolean =>
      !!this.find(path)?.isFromOutside && !!languageOfFile(path);
    const mayUse = (path: string): boolean =>
      allowed.has(path) || (isOwn(provenance) && !isOutsideCode(path));
    return this.set.usedBy(draft.tool, draft.attachedFiles, mayUse).flatMap((path) => this.find(path) ?? []);
  }

  /** The paths that it names, whether it gets them or not. */
  namedBy({ draft }: Pick<User, 'draft'>): string[] {
    return this.set.usedBy(draft.tool, draft.attachedFiles);
  }

  /** The draft as it runs and travels. With `earlier`, equal files stay the same object. */
  toolOf(user: User, earlier?: Tool): Tool {
    const [{ tool }, used] = [user.draft, this.usedBy(user)];
    if (used.length === 0) return tool;
    const before = earlier ? recordsOf(earlier) : [];
    const isSame =
      before.length === used.length &&
      used.every(({ path, hash }, index) => before[index]?.path === path && before[index].hash === hash);
    return { ...tool, files: (isSame && earlier?.files) || filesFrom(used) };
  }

  /** The files are still those that have these hashes. */
  has(hashes: FileHashes = {}): boolean {
    return Object.entries(hashes).every(([path, hash]) => this.find(path)?.hash === hash);
  }
}
