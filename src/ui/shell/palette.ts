import { switchCommands, type Command, type CommandName, type Commands } from '../../app/commands.ts';
import { TABS, manualHref, screenHref } from '../../app/router.svelte.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import type { Section } from '../../features/manual/pages.ts';
import { DESTINATIONS } from './screens.ts';

export interface Choice extends Command {
  /** What kind of thing the label names. */
  group: string;
}

/** More would need scrolling, and typing is quicker. */
const MOST_TOOLS = 20;
const MOST_PAGES = 8;

/** In menus these labels lean on the menu's own name, so each stands here after its group. */
const COMMAND_GROUPS: Record<string, CommandName[]> = {
  'This tool': [
    'run',
    'publish',
    'share',
    'export',
    'parse',
    'describe',
    'rename',
    'duplicate',
    'transfer',
    'approve',
    'archive',
    'delete',
  ],
  New: ['newJavaScript', 'newTypeScript', 'newPython', 'newInstruction', 'newFromExample', 'newFromModel'],
  Tools: ['import', 'connect', 'exportAll', 'testAll', 'select'],
  Project: ['overview', 'newProject', 'renameProject', 'duplicateProject', 'shareProject', 'deleteProject'],
  Help: ['shortcuts'],
};

/** What the palette offers for the typed words: commands, places and tools, the closest first. */
export function choicesFor(
  query: string,
  workspace: Workspace,
  commands: Commands,
  searchManual?: (words: string[]) => Section[],
): Choice[] {
  const wanted = query.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const actions = Object.entries(COMMAND_GROUPS).flatMap(([group, names]) =>
    names.map((name) => ({ ...commands[name], group })),
  );
  const switches = switchCommands(workspace).map((command) => ({ ...command, group: 'Project' }));
  const found = [...actions, ...switches, ...places(workspace)].filter(
    ({ group, label, isEnabled }) =>
      isEnabled && words.every((word) => `${group} ${label}`.toLowerCase().includes(word)),
  );
  if (!wanted) return [...recentTools(workspace), ...found];

  const tools = workspace.library.search(wanted).slice(0, MOST_TOOLS);
  const distance = ({ label }: Choice): number => {
    const text = label.toLowerCase();
    return text === wanted ? 0 : text.startsWith(wanted) ? 1 : 2;
  };
  const pages = (searchManual?.(words) ?? [])
    .slice(0, MOST_PAGES)
    .map(({ page, anchor, title }) =>
      choice('Manual', title, () => workspace.workbench.go(manualHref(page, anchor))),
    );
  const closest = [...found, ...tools.map(({ id, name }) => toolChoice(workspace, id, name))].sort(
    (a, b) => distance(a) - distance(b),
  );
  // Last, so that no choice moves when the manual has loaded.
  return [...closest, ...pages];
}

function choice(group: string, label: string, run: () => unknown): Choice {
  return { group, label, isEnabled: true, run };
}

function toolChoice({ workbench }: Workspace, id: string, name: string): Choice {
  return choice('Open', name, () => workbench.open(id));
}

function recentTools(workspace: Workspace): Choice[] {
  const { opened, current, screen } = workspace.workbench;
  return opened
    .filter((tool) => tool !== current || screen !== 'tools')
    .map(({ saved }) => toolChoice(workspace, saved.id, saved.tool.name));
}

function places({ workbench }: Workspace): Choice[] {
  const tabs = workbench.screen === 'tools' && workbench.current ? TABS : [];
  return [
    ...tabs.map((tab) =>
      choice('Tab', tab.charAt(0).toUpperCase() + tab.slice(1), () => (workbench.tab = tab)),
    ),
    choice('Help', 'Manual', () => workbench.go(manualHref())),
    ...DESTINATIONS.map(({ name, label }) => choice('Go to', label, () => workbench.go(screenHref(name)))),
  ];
}
