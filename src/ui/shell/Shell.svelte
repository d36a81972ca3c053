<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import { commandsFor } from '../../app/commands.ts';
  import { manualHref } from '../../app/router.svelte.ts';
  import type { Workspace } from '../../app/workspace.svelte.ts';
  import { loadOnce } from '../../sandbox/workers/load-once.ts';
  import Banner from '../common/Banner.svelte';
  import { setApp } from '../common/context.ts';
  import Lazy from '../common/Lazy.svelte';
  import { showSavedSizes } from '../common/panes/sizes.ts';
  import Splitter from '../common/panes/Splitter.svelte';
  import Dialogs from './Dialogs.svelte';
  import Notices from './Notices.svelte';
  import PaneSwitch from './PaneSwitch.svelte';
  import { SCREENS } from './screens.ts';
  import Sidebar from './Sidebar.svelte';
  import StorageBanner from './StorageBanner.svelte';
  import TopBar from './TopBar.svelte';
  import UpdateBanner from './UpdateBanner.svelte';
  import WindowEvents from './WindowEvents.svelte';

  const { workspace }: { workspace: Workspace } = $props();
  const workbench = $derived(workspace.workbench);
  const screen = $derived(SCREENS[workbench.screen]);
  let main = $state<HTMLElement>();
  const subject = $derived(workbench.screen === 'tools' ? workbench.current?.saved.tool.name : screen.label);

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

  function dismiss(): void {
    workspace.isFirstVisit = false;
  }

  const loadFolder = loadOnce(() => import('../../features/folder/FolderBanner.svelte'));
  // svelte-ignore state_referenced_locally
  workspace.catchUp = async (toolId) =>
    workspace.hasFolder ? (await loadFolder()).folderOf(workspace).catchUp(toolId) : undefined;

  showSavedSizes();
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
  <button class="button skip" onclick={() => main?.focus()}>Skip to the content</button>
  <div class="top"><TopBar /></div>
  <div class="list" id="sidebar-pane"><Sidebar /><Splitter pane="sidebar" /></div>
  <main bind:this={main} tabindex="-1">
    <StorageBanner />
    <UpdateBanner />
    {#if workspace.hasFolder}<Lazy module={loadFolder()} props={{}} what="The folder" />{/if}
    {#if workspace.isFirstVisit && workbench.screen === 'tools'}
      <Banner tone="info" text="Build, test and share tools for LLM agents, all in this browser.">
        <a href={manualHref('tutorial')}>Take the 10-minute tutorial</a>
        <button class="button quiet icon small" aria-label="Hide the introduction" onclick={dismiss}>
          <X size={14} />
        </button>
      </Banner>
    {/if}
    {#key screen}<Lazy module={screen.load()} props={{}} what="This screen" fills="pane" />{/key}
  </main>
  <PaneSwitch />
</div>
<Dialogs />
<Notices />

<style>
  .shell {
    display: grid;
    /* The rest has room for a tool and Try it at their smallest. */
    --sidebar: clamp(12rem, var(--sidebar-size, min(19vw, 18rem)), min(32rem, 100% - 38rem));
    grid-template: auto minmax(0, 1fr) / var(--sidebar) minmax(0, 1fr);
    height: 100dvh;
  }

  .top {
    grid-column: 1 / -1;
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

  .list {
    position: relative;
    border-right: 1px solid var(--line);
  }

  @media (width < 800px) {
    .shell {
      display: flex;
      flex-direction: column;
    }

    .list,
    main {
      flex: 1;
      min-height: 0;
    }

    .list {
      border: 0;
    }

    .skip,
    .shell:not([data-pane='list']) :is(.top, .list),
    .shell[data-pane='list'] main {
      display: none;
    }
  }
</style>
