<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Link from '@lucide/svelte/icons/link';
  import type { Component } from 'svelte';
  import { countOf } from '../../app/notices.svelte.ts';
  import { screenHref } from '../../app/router.svelte.ts';
  import ToolsTab from '../../features/projects/ToolsTab.svelte';
  import CommandButton from '../common/CommandButton.svelte';
  import { getApp } from '../common/context.ts';
  import Lazy from '../common/Lazy.svelte';
  import Menu from '../common/Menu.svelte';
  import ScreenHeader from '../common/ScreenHeader.svelte';
  import Tabs from '../common/Tabs.svelte';

  interface ProjectTab {
    /** Its route is `#/project/VALUE`. */
    value: string;
    label: string;
    load: () => { default: Component } | Promise<{ default: Component }>;
  }

  const TOOLS: ProjectTab = { value: 'tools', label: 'Tools', load: () => ({ default: ToolsTab }) };
  const TABS: ProjectTab[] = [
    TOOLS,
    { value: 'folder', label: 'Folder', load: () => import('../../features/folder/FolderTab.svelte') },
    {
      value: 'servers',
      label: 'MCP servers',
      load: () => import('../../features/servers/ServersTab.svelte'),
    },
    {
      value: 'live',
      label: 'Live server',
      load: () => import('../../features/live-server/LiveServerTab.svelte'),
    },
  ];

  const app = getApp();
  const { projects, workbench, library, files } = app.workspace;
  const tab = $derived(TABS.find(({ value }) => value === workbench.itemId) ?? TOOLS);

  function show(value: string): void {
    workbench.go(screenHref('project', value === TOOLS.value ? undefined : value), { replace: true });
  }
</script>

<ScreenHeader
  title={projects.name}
  detail="{countOf(library.all.length, 'tool')} · {countOf(files.view.records.length, 'file')}"
>
  <CommandButton command={app.commands.shareProject} icon={Link} />
  <Menu
    label="Project actions"
    class="quiet icon"
    groups={[[app.commands.renameProject, app.commands.duplicateProject], [app.commands.deleteProject]]}
  >
    <Ellipsis size={16} />
  </Menu>
</ScreenHeader>

<Tabs label="Parts of the project" tabs={TABS} bind:value={() => tab.value, show}>
  {#key tab}<Lazy module={tab.load()} props={{}} what="This tab" />{/key}
</Tabs>
