import { starterDraft } from '../tool/starters.ts';
import type { Language } from '../tool/types.ts';
import { countOf } from './notices.svelte.ts';
import type { OpenTool } from './open-tool/open-tool.svelte.ts';
import { breakageOf, toggleArchived } from './procedures/upkeep.ts';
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
    return command(label, what, () => action([...library.selected]), library.selected.size > 0);
  }

  function newTool(label: string, language: Language): Command {
    return command(label, 'create the tool', async () => {
      await workspace.create(starterDraft(language), { kind: 'written' });
      focus.toName();
    });
  }

  function runOrStop(opened: OpenTool): unknown {
    workbench.pane = 'try';
    return opened.tryIt.isRunning ? opened.tryIt.stop() : opened.run();
  }

  function inDialog(
    label: string,
    kind: 'parse' | 'publish' | 'approve' | 'share' | 'describe',
    isEnabled: boolean,
  ): Command {
    return onTool(label, kind, (opened) => (workspace.dialog = { kind, tool: opened }), isEnabled);
  }

  async function confirmDelete(ids: string[]): Promise<void> {
    const what = (ids.length === 1 && library.find(ids[0])?.name) || countOf(ids.length, 'tool');
    const text = `${await breakageOf(workspace, ids)}This cannot be undone, and published versions go too. To keep a tool out of the way, archive it.`;
    async function action(): Promise<void> {
      await workspace.delete(ids);
      notices.tell(`Deleted ${what}.`);
      // What had the focus has gone with the tool.
      focus.toSearch();
    }
    workspace.dialog = { kind: 'confirm', title: `Delete ${what}?`, text, verb: 'Delete', action };
  }

  const hasTools = library.all.length > 0;

  return {
    run: {
      ...onTool(tool?.tryIt.isRunning ? 'Stop' : 'Run', 'run the tool', runOrStop),
      shortcut: { key: 'Enter', mod: true },
    },
    // Habit would otherwise open the browser's "Save page".
    save: {
      ...command('Save', 'save', () => notices.tell('Edits save themselves as you type.')),
      shortcut: { key: 's', mod: true },
    },
    search: { ...command('Search tools', 'search', () => focus.toSearch()), shortcut: { key: '/' } },
    palette: {
      ...command('Command palette', 'open the palette', () => (workspace.dialog = { kind: 'palette' })),
      shortcut: { key: 'k', mod: true },
    },
    shortcuts: {
      ...command(
        'Keyboard shortcuts',
        'list the shortcuts',
        () => (workspace.dialog = { kind: 'shortcuts' }),
      ),
      shortcut: { key: '?' },
    },
    newJavaScript: newTool('JavaScript tool', 'javascript'),
    newTypeScript: newTool('TypeScript tool', 'typescript'),
    newPython: newTool('Python tool', 'python'),
    newInstruction: newTool('AI tool', 'instruction'),
    newFromExample: command('From an example…', 'load the examples', () => workspace.showExamples()),
    newFromModel: command('Draft with a model…', 'draft', () => (workspace.dialog = { kind: 'draft' })),
    describe: inDialog('Improve with a model', 'describe', !isArchived),
    rename: {
      ...onTool('Rename', 'rename the tool', () => focus.toName(), !isArchived),
      shortcut: { key: 'F2' },
    },
    parse: inDialog('Parse', 'parse', !isArchived && tool?.saved.tool.language !== 'instruction'),
    publish: inDialog('Publish', 'publish', !isArchived && tool?.saved.versionInDraft === undefined),
    approve: inDialog('Review access', 'approve', true),
    archive: onTool(isArchived ? 'Bring back' : 'Archive', 'change the status', ({ saved }) =>
      toggleArchived(workspace, saved),
    ),
    duplicate: onTool('Duplicate', 'duplicate the tool', ({ saved }) => workspace.duplicate(saved)),
    delete: onTool('Delete…', 'delete the tool', ({ saved }) => confirmDelete([saved.id])),
    import: command('Import', 'import', () => workspace.showImport()),
    share: inDialog('Share', 'share', true),
    export: onTool('Export', 'export the tool', ({ saved }) => workspace.export([saved.id])),
    exportAll: command('Export all', 'export the tools', () => workspace.export(), hasTools),
    testAll: command(
      'Run all tests',
      'run the tests',
      () => (workspace.dialog = { kind: 'test-all' }),
      hasTools,
    ),
    select: command('Select several', 'select', () => (library.isSelecting = true), hasTools),
    exportSelected: onSelection('Export selected', 'export the tools', (ids) => workspace.export(ids)),
    deleteSelected: onSelection('Delete selected…', 'delete the tools', confirmDelete),
    rescue: command('Download all tools', 'download the tools', () => workspace.rescue()),
  };
}

export function commandForKey(commands: Commands, event: KeyboardEvent): Command | undefined {
  const hasMod = event.ctrlKey || event.metaKey;
  // Some keyboards need Shift for a plain character.
  const isCharacter = event.key.length === 1 && !hasMod;
  if (event.altKey || event.isComposing || (isCharacter ? isInField(event) : event.shiftKey))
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
