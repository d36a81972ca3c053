// Takes a project's files from the disk. The page makes sense of them.
import { readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { isDocument, MANIFEST, TOOL_ENDING } from '../../../formats/project/layout.ts';
import { NEVER_READ, OF_OTHER_PROGRAMS } from '../../../formats/project/left-out.ts';
import { MB } from '../../../schema/limits.ts';
import { baseNameOf, foldersAbove, pathIn } from '../../../schema/paths.ts';
import { HOLDS_SECRETS, pathProblem } from '../../../tool/check-files.ts';
import { FILE_LIMITS, MAX_FILE_BYTES, MAX_TOOLS_IN_FILE } from '../../../tool/limits.ts';

export interface Folder {
  /** By path from the root, with forward slashes. */
  files: Map<string, Uint8Array>;
  /** The tool files that could not be taken, each as `path: why`. */
  problems: string[];
  warnings: string[];
}

/** Each tool has two files. It also ends a walk through links that lead to the same folders again and again. */
const MAX_ENTRIES = 2 * MAX_TOOLS_IN_FILE + FILE_LIMITS.count;
/** For tool files alone, as in the tools/ of an exported server. */
const DEFAULT_MANIFEST = Buffer.from('{"formatVersion": 1}');

/** `report` is the path of an earlier run's JUnit file, which is no file of the project. */
export function readFolder(folder: string, report?: string): Folder {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) throw new Error(`There is no folder ${folder}.`);
  if (!stats.isDirectory()) throw new Error(`${folder} is a file. Name the folder that holds ${MANIFEST}.`);
  const root = realpathSync.native(folder);
  // Before the walk, since the wrong folder may be a whole disk.
  if (!readdirSync(root).some(isEssential))
    throw new Error(`${root} has no ${MANIFEST} and no tool file, so it is not a project folder.`);

  const walk = new Walk(root, report && existingPath(report));
  walk.enter('', [root]);
  // Nothing is read until the whole is known to be within the limits.
  const files = new Map<string, Uint8Array>([[MANIFEST, DEFAULT_MANIFEST]]);
  for (const [path, location] of walk.found)
    walk.attempt(path, () => files.set(path, readFileSync(location)));
  return { files, problems: walk.problems, warnings: walk.warnings };
}

class Walk {
  /** Where each file really is. */
  readonly found = new Map<string, string>();
  readonly problems: string[] = [];
  readonly warnings: string[] = [];
  readonly #root: string;
  readonly #report: string | undefined;
  readonly #count = { entries: 0, bytes: 0, filesInSubfolders: 0, bytesInSubfolders: 0 };

  constructor(root: string, report: string | undefined) {
    this.#root = root;
    this.#report = report;
  }

  /** `chain` has the real paths of this folder and of those around it, innermost first. */
  enter(folder: string, chain: [string, ...string[]]): void {
    for (const entry of readdirSync(chain[0], { withFileTypes: true })) {
      const path = pathIn(folder, entry.name);
      if (isNeverRead(path, entry.isFile())) continue;
      this.attempt(path, () => this.#visit(path, realpathSync.native(join(chain[0], entry.name)), chain));
      this.#count.entries++;
      this.#checkLimits();
    }
  }

  /** What the system refuses is left out, and the rest goes on. */
  attempt(path: string, step: () => void): void {
    try {
      step();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (!code) throw error;
      this.#leaveOut(path, code === 'ENOENT' ? 'It is a broken link.' : `It cannot be read (${code}).`);
    }
  }

  #visit(path: string, location: string, chain: string[]): void {
    if (location === this.#report) return;
    const target = relative(this.#root, location).replaceAll(sep, '/');
    if (isAbsolute(target) || target.split('/')[0] === '..')
      return this.#leaveOut(path, 'It is a link to a place outside the folder.');
    if (chain.includes(location)) return this.#leaveOut(path, 'It is a link to a folder that holds it.');

    const stats = statSync(location);
    if (
      isNeverRead(target, stats.isFile()) ||
      foldersAbove(target).some((above) => isNeverRead(above, false))
    )
      return this.#leaveOut(path, `It is a link to ${target}, which is never read.`);
    if (stats.isDirectory()) this.enter(path, [location, ...chain]);
    else this.#add(path, location, stats);
  }

  #add(path: string, location: string, stats: Stats): void {
    // Reading a pipe would never end.
    if (!stats.isFile()) return this.#leaveOut(path, 'It is not an ordinary file.');
    const problem = isEssential(path) || isDocument(path) ? undefined : pathProblem(path);
    if (problem) return this.#leaveOut(path, problem);
    if (path.includes('/') && path.endsWith(TOOL_ENDING))
      this.warnings.push(`${path} is not tested, because a tool file must be beside ${MANIFEST}.`);

    this.found.set(path, location);
    this.#count.bytes += stats.size;
    if (!path.includes('/')) return;
    this.#count.filesInSubfolders++;
    this.#count.bytesInSubfolders += stats.size;
  }

  #leaveOut(path: string, why: string): void {
    if (path === MANIFEST) throw new Error(`${path}: ${why}`);
    if (isEssential(path)) this.problems.push(`${path}: ${why}`);
    else this.warnings.push(`${path} is left out. ${why}`);
  }

  /** Only the page knows which files at the root are tools' sources, so it has the exact check. */
  #checkLimits(): void {
    const { entries, bytes, filesInSubfolders, bytesInSubfolders } = this.#count;
    const refuse = (limit: number, unit: string): never => {
      throw new Error(
        `The folder has more than the limit of ${limit.toLocaleString('en-US')} ${unit}. ` +
          'Keep the project in a folder of its own.',
      );
    };
    if (filesInSubfolders > FILE_LIMITS.count) refuse(FILE_LIMITS.count, 'project files');
    if (bytesInSubfolders > FILE_LIMITS.bytes) refuse(FILE_LIMITS.bytes / MB, 'MB of project files');
    if (entries > MAX_ENTRIES) refuse(MAX_ENTRIES, 'files and folders');
    if (bytes > MAX_FILE_BYTES) refuse(MAX_FILE_BYTES / MB, 'MB');
  }
}

/** Without such a file, tests would go missing while the rest pass. */
function isEssential(path: string): boolean {
  return path === MANIFEST || (path.endsWith(TOOL_ENDING) && !path.includes('/'));
}

function isNeverRead(path: string, isFile: boolean): boolean {
  // In a submodule or a worktree, .git is a file.
  if (OF_OTHER_PROGRAMS.test(`${path}/`)) return true;
  // As in a linked folder. These hold caches and credentials, such as .next and .aws.
  if (!isFile && baseNameOf(path).startsWith('.')) return true;
  return NEVER_READ.test(path) || (isFile ? HOLDS_SECRETS.test(path) : NEVER_READ.test(`${path}/`));
}

function existingPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}
