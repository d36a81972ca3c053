// Renaming a function or a variable in every module and tool that uses it.
import { applyEdits } from '../../language/document.ts';
import { isPython, sourcesOf } from '../../language/sources.ts';
import { OWN_SOURCE, importerPath, type Code, type Edits } from '../../language/types.ts';
import { withLineFeeds } from '../../source/line-ends.ts';
import { fileEntryOf } from '../../tool/entry.ts';
import { modulesAmong } from '../../tool/files.ts';
import { usesFramework } from '../../tool/frameworks.ts';
import { listOf } from '../notices.svelte.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { editFile } from './edit-file.ts';
import { followAllEdits } from './follow-files.ts';

export interface Renaming {
  /** With all of the project that has the name in it. */
  code: Code;
  /** `isApplied` if the editor has made all the edits itself. */
  apply(edits: Edits, isApplied: boolean): Promise<void>;
}

/** Of a file or, with `id`, of a tool's source. */
interface Change {
  id?: string;
  /** The file's path, or the tool's name. */
  name: string;
  before: string;
  after: string;
}

/** `ownId` is the tool whose source the code has, if it has one. */
export async function prepareRename(
  workspace: Workspace,
  ownId: string | undefined,
  given: Code,
  oldName: string,
  newName: string,
): Promise<Renaming> {
  const { view } = workspace.files;
  const language = isPython(given) ? 'python' : 'javascript';
  const others = (await workspace.tools.read()).filter((stored) => {
    const { source, language: own } = stored.draft.tool;
    const fits = (own === 'python') === (language === 'python') && !!source?.includes(oldName);
    return fits && stored.id !== ownId && view.usedBy(stored).length > 0;
  });
  const mentioning = modulesAmong(view.set.files, language).flatMap(([path, text]) =>
    text.includes(oldName) ? path : [],
  );
  const wanted = [
    ...Object.keys(given.tool.files ?? {}),
    ...mentioning,
    ...others.flatMap((stored) => view.namedBy(stored)),
  ];
  const tool = view.set.attach(given.tool, view.set.usedBy({ language, source: '' }, wanted));
  const code = { ...given, tool, importers: others.map(({ draft }) => draft.tool) };

  const tools = new Map([
    [OWN_SOURCE, { id: ownId, name: tool.name }],
    ...others.map(({ id, draft }, index) => [importerPath(index), { id, name: draft.tool.name }] as const),
  ]);

  async function apply(edits: Edits, isApplied: boolean): Promise<void> {
    const sources = sourcesOf(code);
    const changes = Object.entries(edits).map(([path, each]): Change => {
      const before = sources.get(path) ?? '';
      return { ...(tools.get(path) ?? { name: path }), before, after: applyEdits(before, each) };
    });
    if (isApplied) return followEntries(workspace, changes, oldName, newName);

    await write(workspace, changes, oldName, newName);
    const undone = changes.map((change) => ({ ...change, before: change.after, after: change.before }));
    workspace.notices.tell(
      `Renamed ${oldName} to ${newName} in ${listOf(changes.map(({ name }) => name))}.`,
      () => write(workspace, undone, newName, oldName),
    );
  }
  return { code, apply };
}

/** Nothing is written unless all the code is still what the changes were made for. */
async function write(
  workspace: Workspace,
  changes: Change[],
  oldName: string,
  newName: string,
): Promise<void> {
  const { tools, files, workbench } = workspace;
  const stored = await tools.read(changes.flatMap(({ id }) => id ?? []));
  const textOf = ({ id, name }: Change): unknown =>
    id === undefined
      ? files.view.find(name)?.content
      : stored.find((each) => each.id === id)?.draft.tool.source;
  const stale = changes.filter((change) => {
    const text = textOf(change);
    return typeof text !== 'string' || withLineFeeds(text) !== change.before;
  });
  if (stale.length > 0) throw new Error(`${listOf(stale.map(({ name }) => name))} changed meanwhile.`);

  for (const { id, name, after } of changes) {
    if (id === undefined) editFile(workspace, name, after);
    else (await workbench.load(id))?.setSource(after);
  }
  await followEntries(workspace, changes, oldName, newName);
  await followAllEdits(workspace);
}

/** A tool that names its entry function would otherwise lose it. A framework's tool follows its file by itself. */
async function followEntries(
  workspace: Workspace,
  changes: Change[],
  oldName: string,
  newName: string,
): Promise<void> {
  const word = (name: string): string => `(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`;
  const definitions = (text: string): number =>
    text.match(
      new RegExp(
        `(def|function\\*?|class|const|let|var) +${word(oldName)}|^\\s*(async +)?${word(oldName)}\\(.*\\{$`,
        'gm',
      ),
    )?.length ?? 0;
  const gone = changes.filter(({ before, after }) => definitions(before) > 0 && definitions(after) === 0);
  if (gone.length === 0) return;

  for (const stored of await workspace.tools.read()) {
    const { entry = '' } = stored.draft.tool;
    const path = fileEntryOf(stored.draft.tool)?.path;
    const isAffected = gone.some(({ id, name }) =>
      path === undefined ? id === stored.id : id === undefined && name === path,
    );
    const start = entry.indexOf(':') + 1;
    const renamed =
      entry.slice(0, start) + entry.slice(start).replace(new RegExp(word(oldName)), () => newName);
    if (isAffected && renamed !== entry && !usesFramework(workspace.files.toolOf(stored)))
      (await workspace.workbench.load(stored.id))?.saved.edit({ entry: renamed });
  }
}
