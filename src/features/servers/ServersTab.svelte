<script lang="ts">
  import Plug from '@lucide/svelte/icons/plug';
  import { onMount } from 'svelte';
  import { manualHref } from '../../app/router.svelte.ts';
  import type { StoredTool } from '../../storage/records.ts';
  import { serverOf } from '../../tool/server.ts';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import { keyOf } from './changes.ts';
  import ServerCard from './ServerCard.svelte';

  const app = getApp();
  const { workspace } = app;
  /** Absent until they have been read. */
  let tools = $state.raw<StoredTool[]>();
  const servers = $derived(Map.groupBy(tools ?? [], ({ draft }) => keyOf(serverOf(draft.tool) ?? {})));

  onMount(() =>
    workspace.watch('tools', 'read the tools', async () => {
      tools = (await workspace.tools.read()).filter(({ draft }) => serverOf(draft.tool));
    }),
  );
</script>

{#if tools?.length === 0}
  <EmptyState
    title="No MCP server is connected"
    text="Connect one to try, test and evaluate its tools beside your own."
  >
    <CommandButton command={app.commands.connect} icon={Plug} class="primary" />
    <a class="checkbox" href={manualHref('connect')}>How it works</a>
  </EmptyState>
{:else if tools}
  <div class="sheet">
    <div class="stack">
      <CommandButton command={app.commands.connect} icon={Plug} />
      {#each servers as [key, ofServer] (key)}<ServerCard tools={ofServer} />{/each}
    </div>
  </div>
{/if}
