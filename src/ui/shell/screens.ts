import type { LucideIcon } from '@lucide/svelte';
import Activity from '@lucide/svelte/icons/activity';
import ChartColumn from '@lucide/svelte/icons/chart-column';
import Cpu from '@lucide/svelte/icons/cpu';
import Database from '@lucide/svelte/icons/database';
import Folder from '@lucide/svelte/icons/folder';
import ListOrdered from '@lucide/svelte/icons/list-ordered';
import MessagesSquare from '@lucide/svelte/icons/messages-square';
import Settings from '@lucide/svelte/icons/settings';
import Wrench from '@lucide/svelte/icons/wrench';
import type { Component } from 'svelte';
import type { ScreenName, Tab } from '../../app/router.svelte.ts';
import type { Workbench } from '../../app/workbench.svelte.ts';
import ToolsScreen from './ToolsScreen.svelte';

interface Screen {
  label: string;
  /** Only the screens in the navigation have one. */
  icon?: LucideIcon;
  /** Its file in docs/. */
  manualPage?: string;
  load: () => { default: Component } | Promise<{ default: Component }>;
}

/** In the order of the navigation. */
export const SCREENS: Record<ScreenName, Screen> = {
  tools: {
    label: 'Tools',
    icon: Wrench,
    manualPage: 'writing-tools',
    load: () => ({ default: ToolsScreen }),
  },
  project: {
    label: 'Project',
    manualPage: 'projects',
    load: () => import('./ProjectScreen.svelte'),
  },
  files: {
    label: 'Files',
    icon: Folder,
    manualPage: 'files',
    load: () => import('../../features/files/FilesScreen.svelte'),
  },
  playground: {
    label: 'Playground',
    icon: MessagesSquare,
    manualPage: 'playground',
    load: () => import('../../features/playground/PlaygroundScreen.svelte'),
  },
  procedures: {
    label: 'Procedures',
    icon: ListOrdered,
    manualPage: 'procedures',
    load: () => import('../../features/procedures/ProceduresScreen.svelte'),
  },
  evaluations: {
    label: 'Evaluations',
    icon: ChartColumn,
    manualPage: 'evaluations',
    load: () => import('../../features/evaluations/EvaluationsScreen.svelte'),
  },
  traces: {
    label: 'Traces',
    icon: Activity,
    manualPage: 'traces',
    load: () => import('../../features/traces/TracesScreen.svelte'),
  },
  models: {
    label: 'Models',
    icon: Cpu,
    manualPage: 'models',
    load: () => import('../../features/models/ModelsScreen.svelte'),
  },
  data: {
    label: 'Environment',
    icon: Database,
    manualPage: 'environment',
    load: () => import('../../features/environment/EnvironmentScreen.svelte'),
  },
  settings: {
    label: 'Settings',
    icon: Settings,
    manualPage: 'backups',
    load: () => import('../../features/settings/SettingsScreen.svelte'),
  },
  manual: {
    label: 'Manual',
    load: () => import('../../features/manual/ManualScreen.svelte'),
  },
  share: {
    label: 'Shared tool',
    manualPage: 'sharing',
    load: () => import('../../features/share/SharedScreen.svelte'),
  },
};

export const DESTINATIONS = Object.entries(SCREENS).flatMap(([name, { label, icon }]) =>
  icon ? { name: name as ScreenName, label, icon } : [],
);

const TAB_PAGES: Partial<Record<Tab, string>> = {
  inputs: 'inputs',
  output: 'outputs',
  tests: 'testing',
  access: 'permissions',
  history: 'publishing',
};

const PROJECT_TAB_PAGES: Partial<Record<string, string>> = {
  folder: 'folder',
  servers: 'connect',
  live: 'live-server',
};

export function manualPageOf({ screen, itemId = '', tab, current }: Workbench): string | undefined {
  const ofTool = TAB_PAGES[tab] ?? (current?.saved.tool.language === 'instruction' ? 'ai-tools' : undefined);
  const ofTab = screen === 'tools' ? ofTool : screen === 'project' ? PROJECT_TAB_PAGES[itemId] : undefined;
  return ofTab ?? SCREENS[screen].manualPage;
}
