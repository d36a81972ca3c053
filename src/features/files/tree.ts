import { baseNameOf, foldersAbove } from '../../schema/paths.ts';

export interface TreeRow {
  path: string;
  name: string;
  depth: number;
  isFolder: boolean;
}

const byName = new Intl.Collator('en', { numeric: true });

/** Every folder and file, in the order of a tree that has its folders first. */
export function treeRows(paths: string[]): TreeRow[] {
  const folders = new Set(paths.flatMap(foldersAbove));
  const rows = [...folders, ...paths].map((path) => ({
    path,
    steps: path.split('/'),
    isFolder: folders.has(path),
  }));
  rows.sort((a, b) => {
    const at = a.steps.findIndex((step, index) => step !== b.steps[index]);
    const [first, second] = [a.steps[at], b.steps[at]];
    if (first === undefined || second === undefined) return a.steps.length - b.steps.length;
    const isFileAt = ({ steps, isFolder }: typeof a): number => Number(!isFolder && at === steps.length - 1);
    return isFileAt(a) - isFileAt(b) || byName.compare(first, second) || (first < second ? -1 : 1);
  });
  return rows.map(({ path, steps, isFolder }) => ({
    path,
    name: baseNameOf(path),
    depth: steps.length - 1,
    isFolder,
  }));
}
