<script lang="ts">
  import TryPane from '../../features/try-it/TryPane.svelte';
  import { getApp } from '../common/context.ts';
  import EmptyState from '../common/EmptyState.svelte';
  import Splitter from '../common/panes/Splitter.svelte';
  import NoTool from './NoTool.svelte';
  import ToolPane from './ToolPane.svelte';

  const { workbench } = getApp().workspace;
</script>

<!-- In a list, so that the panes keep their own tool while they are taken down. -->
{#each workbench.current ? [workbench.current] : [] as tool (tool)}
  <div class="panes" data-pane={workbench.pane}>
    <div class="edit"><ToolPane {tool} /></div>
    <div class="try" id="try-pane"><Splitter pane="try" /><TryPane {tool} /></div>
  </div>
{:else}
  {#if workbench.toolId === workbench.missingId}
    <NoTool />
  {:else}
    <div class="after-a-moment"><EmptyState title="Opening the tool…" /></div>
  {/if}
{/each}

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(
        18.5rem,
        var(--try-size, min(30vw, 36rem)),
        100% - 19.5rem
      );
    min-height: 0;
  }

  .try {
    position: relative;
    border-left: 1px solid var(--line);
  }

  @media (width < 800px) {
    .panes {
      grid-template-columns: minmax(0, 1fr);
    }

    .try {
      border: 0;
    }

    .panes:not([data-pane='edit']) .edit,
    .panes:not([data-pane='try']) .try {
      display: none;
    }
  }
</style>
