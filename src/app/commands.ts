import { serverOf } from '../tool/server.ts';
import { starterDraft } from '../tool/starters.ts';
import type { Language } from '../tool/types.ts';
import type { Dialog } from './dialogs.ts';
import { loadExamples } from './lazy.ts';
import type { OpenTool } from './open-tool/open-tool.svelte.ts';
import { screenHref } from './router.svelte.ts';
import { askToDelete, duplicate, toggleArchived } from './tool-actions.ts';
import { isTypingAhead, typeAhead } from './type-ahead.ts';
import type { Workspace } from './workspace.svelte.ts';

export interface Command {
  label: string;
  /** `key` as in `KeyboardEvent`. `mod` is Ctrl, or ⌘ on a Mac. */
  shortcut?: { key: string; mod?: boolean };
  isEnabled: boolean;
  run(): void;
}

/** What commands need of the screen. */
export interface Focus {
  toSearch(): void;
  toName(): void;
}

const loadProjects = (): Promise<typeof import('./projects/manage.ts')> => import('./projects/manage.ts');

export type CommandName =
  | 'run'
  | 'save'
  | 'search'
  | 'palette'
  | 'shortcuts'
  | 'newJavaScript'
  | 'newTypeScript'
  | 'newPython'
  | 'newInstruction'
  | 'newFromExample'
  | 'newFromModel'
  | 'connect'
  | 'describe'
  | 'rename'
  | 'parse'
  | 'publish'
  | 'archive'
  | 'approve'
  | 'duplicate'
  | 'delete'
  | 'import'
  | 'share'
  | 'export'
  | 'exportAll'
  | 'testAll'
  | 'select'
  | 'exportSelected'
  | 'deleteSelected'
  | 'transfer'
  | 'overview'
  | 'newProject'
  | 'renameProject'
  | 'duplicateProject'
  | 'shareProject'
  | 'deleteProject'
  | 'rescue';

export type Commands = Record<CommandName, Command>;

/** The one table that buttons, menus and shortcuts are made from, for the workspace as it is now. */
export function commandsFor(workspace: Workspace, focus: Focus): Commands {
  const { library, workbench, notices } = workspace;
  const tool = workbench.screen === 'tools' ? workbench.current : undefined;
  const isArchived = tool?.saved.status === 'archived';

  function command(label: string, what: string, action: () => unknown, isEnabled = true): Command {
    return { label, isEnabled, run: () => void workspace.attempt(what, action) };
  }

  function onTool(
    label: string,
    what: string,
    action: (tool: OpenTool) => unknown,
    isEnabled = true,
  ): Command {
    return command(label, what, () => tool && action(tool), tool !== undefined && isEnabled);
  }

  function onSelection(label: string, what: string, action: (ids: string[]) => unknown): Command {
    return command(label, what, () => action(library.selectedIds), library.selectedIds.length > 0);
  }

  /** The new tool's name is the first thing to type. */
  async function createAndName(create: () => Promise<void>): Promise<void> {
    typeAhead();
    await create();
    focus.toName();
  }

  function newTool(label: string, language: Language): Command {
    return command(label, 'create the tool', () =>
      createAndName(() => workspace.create(starterDraft(language), { kind: 'written' })),
    );
  }

  function runOrStop(opened: OpenTool): unknown {
    workbench.pane = 'try';
    return opened.tryIt.task.isRunning ? opened.tryIt.task.stop() : opened.run();
  }

  function inDialog(
    label: string,
    kind: 'parse' | 'publish' | 'approve' | 'share' | 'describe',
    isEnabled: boolean,
  ): Command {
    return onTool(label, kind, (opened) => show({ kind, tool: opened }), isEnabled);
  }

  function askForName(label: string, purpose: 'create' | 'rename' | 'duplicate'): Command {
    return command(
      label,
      purpose,
      () => show({ kind: 'project-name', purpose }),
      !workspace.health.isInMemory,
    );
  }

  // What had the focus has gone with the tool.
  const confirmDelete = (ids: string[]): Promise<void> => askToDelete(workspace, ids, () => focus.toSearch());

  function show(dialog: Dialog): void {
    workspace.dialog = dialog;
  }

  const hasTools = library.all.length > 0;

  return {
    run: {
      ...onTool(tool?.tryIt.task.isRunning ? 'Stop' : 'Run', 'run the tool', runOrStop),
      shortcut: { key: 'Enter', mod: true },
    },
    // Habit would otherwise open the browser's "Save page".
    save: {
      ...command('Save', 'save', () => notices.tell('Edits save themselves as you type.')),
      shortcut: { key: 's', mod: true },
    },
    search: { ...command('Search tools', 'search', () => focus.toSearch()), shortcut: { key: '/' } },
    palette: {
      ...command('Command palette', 'open the palette', () => show({ kind: 'palette' })),
      shortcut: { key: 'k', mod: true },
    },
    shortcuts: {
      ...command('Keyboard shortcuts', 'list the shortcuts', () => show({ kind: 'shortcuts' })),
      shortcut: { key: '?' },
    },
    newJavaScript: newTool('JavaScript tool', 'javascript'),
    newTypeScript: newTool('TypeScript tool', 'typescript'),
    newPython: newTool('Python tool', 'python'),
    newInstruction: newTool('AI tool', 'instruction'),
    newFromExample: command('From an example…', 'load the examples', async () =>
      show({ kind: 'examples', examples: (await loadExamples()).EXAMPLES }),
    ),
    newFromModel: command('Draft with a model…', 'draft', () => show({ kind: 'draft' })),
    connect: command('Connect an MCP server…', 'connect', () => show({ kind: 'connect' })),
    describe: inDialog('Improve with a model', 'describe', !isArchived),
    rename: {
      ...onTool('Rename', 'rename the tool', () => focus.toName(), !isArchived),
      shortcut: { key: 'F2' },
    },
    parse: inDialog(
      'Parse',
      'parse',
      !isArchived && tool?.saved.tool.language !== 'instruction' && !serverOf(tool?.saved.tool ?? {}),
    ),
    publish: inDialog('Publish', 'publish', !isArchived && tool?.saved.versionInDraft === undefined),
    approve: inDialog('Review permissions', 'approve', true),
    archive: onTool(isArchived ? 'Unarchive' : 'Archive', 'change the status', ({ saved }) =>
      toggleArchived(workspace, saved),
    ),
    duplicate: onTool('Duplicate', 'duplicate the tool', ({ saved }) =>
      createAndName(() => duplicate(workspace, saved)),
    ),
    delete: onTool('Delete…', 'delete the tool', ({ saved }) => confirmDelete([saved.id])),
    import: command('Import', 'import', () => show({ kind: 'import' })),
    share: inDialog('Share', 'share', true),
    export: onTool('Export', 'export the tool', ({ saved }) => show({ kind: 'export', ids: [saved.id] })),
    exportAll: command('Export all', 'export the tools', () => show({ kind: 'export' }), hasTools),
    testAll: command('Run all tests', 'run the tests', () => show({ kind: 'test-all' }), hasTools),
    select: command('Select several', 'select', () => (library.isSelecting = true), hasTools),
    exportSelected: onSelection('Export selected', 'export the tools', (ids) =>
      show({ kind: 'export', ids }),
    ),
    deleteSelected: onSelection('Delete selected…', 'delete the tools', confirmDelete),
    transfer: onTool('Copy or move…', 'copy the tool', ({ saved }) =>
      show({ kind: 'transfer', ids: [saved.id] }),
    ),
    overview: command('Project overview', 'open it', () => workbench.go(screenHref('project'))),
    newProject: askForName('New project…', 'create'),
    renameProject: askForName('Rename the project…', 'rename'),
    duplicateProject: askForName('Duplicate the project…', 'duplicate'),
    shareProject: command('Share the project', 'share', () => show({ kind: 'share-project' }), hasTools),
    deleteProject: command(
      'Delete the project…',
      'delete the project',
      async () => (await loadProjects()).askToDeleteProject(workspace),
      workspace.projects.all.length > 1,
    ),
    rescue: command('Download all tools', 'download the tools', async () =>
      (await import('./rescue.ts')).rescue(workspace),
    ),
  };
}

/** One for each of the other projects. A share link stays open, so that its tools can be added there. */
export function switchCommands(workspace: Workspace): Command[] {
  const { projects, workbench } = workspace;
  const open = async (id: string): Promise<void> =>
    (await loadProjects()).switchProject(
      workspace,
      id,
      workbench.screen === 'share' ? location.hash : undefined,
    );
  return projects.all
    .filter(({ id }) => id !== projects.id)
    .map(({ id, name }) => ({
      label: `Switch to ${name}`,
      isEnabled: true,
      run: () => void workspace.attempt('open the project', () => open(id)),
    }));
}

export function commandForKey(commands: Commands, event: KeyboardEvent): Command | undefined {
  const hasMod = event.ctrlKey || event.metaKey;
  // Some keyboards need Shift for a plain character.
  const isCharacter = event.key.length === 1 && !hasMod;
  if (
    event.altKey ||
    event.isComposing ||
    (isCharacter ? isInField(event) || isTypingAhead() : event.shiftKey)
  )
    return undefined;
  // In code, F2 renames what is at the cursor.
  if (
    event.target instanceof Element &&
    event.target.matches('[aria-keyshortcuts~=F2][contenteditable]') &&
    event.key === 'F2'
  )
    return undefined;
  return Object.values(commands).find(
    ({ shortcut }) => shortcut?.key === event.key && (shortcut.mod ?? false) === hasMod,
  );
}

export function isInField(event: Event): boolean {
  // By the path, since an editor that handles the event may take its target out of the page.
  return event
    .composedPath()
    .some((node) => node instanceof Element && node.matches('input, textarea, select, [contenteditable]'));
}
