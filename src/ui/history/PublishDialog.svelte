<script lang="ts">
  import { onMount } from 'svelte';
  import type { Tool } from '../../tool/types.ts';
  import type { OpenTool } from '../../workspace/open-tool.svelte.ts';
  import Banner from '../common/Banner.svelte';
  import Dialog from '../common/Dialog.svelte';
  import { getApp } from '../context.ts';

  const { tool }: { tool: OpenTool } = $props();
  const { workspace } = getApp();
  const next = $derived((tool.saved.latestVersion ?? 0) + 1);
  let checked = $state.raw<{ tool: Tool; obstacles: string[] }>();

  onMount(() => {
    void workspace.attempt('check the tool', async () => {
      await tool.followCode();
      checked = { tool: tool.saved.tool, obstacles: await tool.review.obstacles() };
    });
  });

  function publish(): void {
    const frozen = checked?.tool;
    if (frozen) void workspace.attempt('publish', () => workspace.publish(tool.saved.id, frozen));
    workspace.dialog = undefined;
  }
</script>

<Dialog title="Publish {tool.saved.tool.name}" width="30rem">
  {#if !checked}
    <p class="hint" role="status">Checking the tool…</p>
  {:else if checked.obstacles.length > 0}
    <p>Mend these first:</p>
    <Banner tone="danger" text={checked.obstacles.join('\n')} />
  {:else}
    <p role="status">
      The schema is valid, everything is described and the code parses. Publishing freezes the tool as version {next};
      you can go on editing the draft.
    </p>
  {/if}
  {#snippet actions()}
    <button class="button primary" disabled={checked?.obstacles.length !== 0} onclick={publish}>
      Publish version {next}
    </button>
  {/snippet}
</Dialog>
