import { starterDraft } from '../tool/starters.ts';
import type { CodeLanguage } from '../tool/types.ts';
import type { OpenTool } from './open-tool.svelte.ts';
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

type CommandName =
  | 'run'
  | 'save'
  | 'search'
  | 'newJavaScript'
  | 'newTypeScript'
  | 'newPython'
  | 'newFromExample'
  | 'rename'
  | 'duplicate'
  | 'delete'
  | 'import'
  | 'export'
  | 'exportAll'
  | 'select'
  | 'exportSelected'
  | 'deleteSelected'
  | 'rescue';

export type Commands = Record<CommandName, Command>;

/** The one table that buttons, menus and shortcuts are made from, for the workspace as it is now. */
export function commandsFor(workspace: Workspace, focus: Focus): Commands {
  const { library, workbench, notices } = workspace;
  const tool = workbench.current;

  function command(label: string, what: string, action: () => unknown, isEnabled = true): Command {
    return { label, isEnabled, run: () => void workspace.attempt(what, action) };
  }

  function onTool(label: string, what: string, action: (tool: OpenTool) => unknown): Command {
    return command(label, what, () => tool && action(tool), tool !== undefined);
  }

  function onSelection(label: string, what: string, action: (ids: string[]) => unknown): Command {
    return command(label, what, () => action([...library.selected]), library.selected.size > 0);
  }

  function newTool(label: string, language: CodeLanguage): Command {
    return command(label, 'create the tool', async () => {
      await workspace.create(starterDraft(language), { kind: 'written' });
      focus.toName();
    });
  }

  function runOrStop({ trial }: OpenTool): unknown {
    workbench.pane = 'try';
    return trial.isRunning ? trial.stop() : trial.run();
  }

  const confirmDelete = (ids: string[]): unknown => (workspace.dialog = { kind: 'delete', ids });
  const hasTools = library.all.length > 0;

  return {
    run: {
      ...onTool(tool?.trial.isRunning ? 'Stop' : 'Run', 'run the tool', runOrStop),
      shortcut: { key: 'Enter', mod: true },
    },
    // Habit would otherwise open the browser's "Save page".
    save: {
      ...command('Save', 'save', () => notices.tell('Edits save themselves as you type.')),
      shortcut: { key: 's', mod: true },
    },
    search: {
      ...command('Search tools', 'search', () => focus.toSearch()),
      shortcut: { key: 'k', mod: true },
    },
    newJavaScript: newTool('JavaScript tool', 'javascript'),
    newTypeScript: newTool('TypeScript tool', 'typescript'),
    newPython: newTool('Python tool', 'python'),
    newFromExample: command('From an example…', 'load the examples', () => workspace.showExamples()),
    rename: { ...onTool('Rename', 'rename the tool', () => focus.toName()), shortcut: { key: 'F2' } },
    duplicate: onTool('Duplicate', 'duplicate the tool', ({ saved }) => workspace.duplicate(saved)),
    delete: onTool('Delete…', 'delete the tool', ({ saved }) => confirmDelete([saved.id])),
    import: command('Import', 'import', () => workspace.showImport()),
    export: onTool('Export', 'export the tool', ({ saved }) => workspace.export([saved.id])),
    exportAll: command('Export all', 'export the tools', () => workspace.export(), hasTools),
    select: command('Select several', 'select', () => (library.isSelecting = true), hasTools),
    exportSelected: onSelection('Export selected', 'export the tools', (ids) => workspace.export(ids)),
    deleteSelected: onSelection('Delete selected…', 'delete the tools', confirmDelete),
    rescue: command('Download all tools', 'download the tools', () => workspace.rescue()),
  };
}

export function commandForKey(commands: Commands, event: KeyboardEvent): Command | undefined {
  if (event.altKey || event.shiftKey || event.isComposing) return undefined;
  const hasMod = event.ctrlKey || event.metaKey;
  return Object.values(commands).find(
    ({ shortcut }) => shortcut?.key === event.key && (shortcut.mod ?? false) === hasMod,
  );
}
