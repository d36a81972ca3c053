<script lang="ts">
  import { tick } from 'svelte';
  import { commandsFor } from '../../app/commands.ts';
  import { SCREEN_LABELS } from '../../app/router.svelte.ts';
  import type { Workspace } from '../../app/workspace.svelte.ts';
  import TryPane from '../../features/try-it/TryPane.svelte';
  import { setApp } from '../common/context.ts';
  import Dialogs from './Dialogs.svelte';
  import LazyScreen from './LazyScreen.svelte';
  import Notices from './Notices.svelte';
  import NoTool from './NoTool.svelte';
  import PaneSwitch from './PaneSwitch.svelte';
  import Sidebar from './Sidebar.svelte';
  import StorageBanner from './StorageBanner.svelte';
  import ToolPane from './ToolPane.svelte';
  import UpdateBanner from './UpdateBanner.svelte';
  import WindowEvents from './WindowEvents.svelte';

  const { workspace }: { workspace: Workspace } = $props();
  const workbench = $derived(workspace.workbench);
  const tool = $derived(workbench.current);
  let main = $state<HTMLElement>();
  const subject = $derived(
    workbench.screen === 'tools'
      ? tool?.saved.tool.name
      : SCREEN_LABELS.find(([screen]) => screen === workbench.screen)?.[1],
  );

  async function selectField(pane: typeof workbench.pane, id: string): Promise<void> {
    workbench.pane = pane;
    await tick();
    const field = document.querySelector<HTMLInputElement>(`#${id}`);
    field?.focus();
    field?.select();
  }

  const commands = $derived(
    commandsFor(workspace, {
      toSearch: () => void selectField('list', 'tool-search'),
      toName: () => void selectField('edit', 'tool-name'),
    }),
  );

  setApp({
    get workspace() {
      return workspace;
    },
    get commands() {
      return commands;
    },
  });
</script>

<svelte:head>
  <title>{subject ? `${subject} · ` : ''}Toolwright</title>
</svelte:head>
<WindowEvents />

<div class="shell" data-pane={workbench.pane}>
  <button class="button skip" onclick={() => main?.focus()}>Skip the sidebar</button>
  <div class="list"><Sidebar /></div>
  <main bind:this={main} tabindex="-1">
    <StorageBanner />
    <UpdateBanner />
    {#if workbench.screen !== 'tools'}
      {#key workbench.screen}<LazyScreen name={workbench.screen} />{/key}
    {:else if tool}
      {#key tool}
        <div class="panes">
          <div class="edit"><ToolPane {tool} /></div>
          <div class="try"><TryPane {tool} /></div>
        </div>
      {/key}
    {:else}
      <NoTool />
    {/if}
  </main>
  <PaneSwitch />
</div>
<Dialogs />
<Notices />

<style>
  .shell {
    display: grid;
    grid-template: minmax(0, 1fr) / clamp(12rem, 18vw, 17rem) minmax(0, 1fr);
    height: 100dvh;
  }

  main {
    display: flex;
    flex-direction: column;
    outline: none;
  }

  .skip {
    position: fixed;
    top: 0.5rem;
    left: 0.5rem;
    z-index: 1;

    &:not(:focus) {
      translate: 0 -200%;
    }
  }

  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(18.5rem, 30vw, 36rem);
    min-height: 0;
  }

  .list {
    border-right: 1px solid var(--line);
  }

  .try {
    border-left: 1px solid var(--line);
  }

  @media (width < 800px) {
    .shell {
      grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    }

    .panes {
      grid-template-columns: minmax(0, 1fr);
    }

    .list,
    .try {
      border: 0;
    }

    .skip,
    .shell:not([data-pane='list']) .list,
    .shell:not([data-pane='edit']) .edit,
    .shell:not([data-pane='try']) .try,
    .shell[data-pane='list'] main {
      display: none;
    }
  }
</style>
