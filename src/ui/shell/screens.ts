import type { LucideIcon } from '@lucide/svelte';
import Activity from '@lucide/svelte/icons/activity';
import ChartColumn from '@lucide/svelte/icons/chart-column';
import Cpu from '@lucide/svelte/icons/cpu';
import Database from '@lucide/svelte/icons/database';
import ListOrdered from '@lucide/svelte/icons/list-ordered';
import MessagesSquare from '@lucide/svelte/icons/messages-square';
import Settings from '@lucide/svelte/icons/settings';
import Wrench from '@lucide/svelte/icons/wrench';
import type { Component } from 'svelte';
import type { ScreenName } from '../../app/router.svelte.ts';
import ToolsScreen from './ToolsScreen.svelte';

interface Screen {
  label: string;
  /** Only a screen that a person can go to has one. */
  icon?: LucideIcon;
  load: () => { default: Component } | Promise<{ default: Component }>;
}

/** In the order of the navigation. */
export const SCREENS: Record<ScreenName, Screen> = {
  tools: {
    label: 'Tools',
    icon: Wrench,
    load: () => ({ default: ToolsScreen }),
  },
  playground: {
    label: 'Playground',
    icon: MessagesSquare,
    load: () => import('../../features/playground/PlaygroundScreen.svelte'),
  },
  procedures: {
    label: 'Procedures',
    icon: ListOrdered,
    load: () => import('../../features/procedures/ProceduresScreen.svelte'),
  },
  evaluations: {
    label: 'Evaluations',
    icon: ChartColumn,
    load: () => import('../../features/evaluations/EvaluationsScreen.svelte'),
  },
  traces: {
    label: 'Traces',
    icon: Activity,
    load: () => import('../../features/traces/TracesScreen.svelte'),
  },
  models: {
    label: 'Models',
    icon: Cpu,
    load: () => import('../../features/models/ModelsScreen.svelte'),
  },
  data: {
    label: 'Environment',
    icon: Database,
    load: () => import('../../features/environment/EnvironmentScreen.svelte'),
  },
  settings: {
    label: 'Settings',
    icon: Settings,
    load: () => import('../../features/settings/SettingsScreen.svelte'),
  },
  share: {
    label: 'Shared tool',
    load: () => import('../../features/share/SharedScreen.svelte'),
  },
};

export const DESTINATIONS = Object.entries(SCREENS).flatMap(([name, { label, icon }]) =>
  icon ? { name: name as ScreenName, label, icon } : [],
);
