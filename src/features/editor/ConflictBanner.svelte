<script lang="ts">
  import type { SavedDraft } from '../../app/store/saved-draft.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';

  const { saved }: { saved: SavedDraft } = $props();
  const { workspace } = getApp();
  const keepAsCopy = (): Promise<void> =>
    workspace.attempt('save the tool', () => workspace.keepAsCopy(saved));
</script>

{#if saved.state.status === 'conflict'}
  {const { theirs } = $derived(saved.state)}
  <Banner
    tone="warning"
    text="This tool was changed elsewhere while you edited it here. Your edits are not saved yet."
  >
    <button class="button small" onclick={keepAsCopy}>Keep both</button>
    <button
      class="button small"
      onclick={() => workspace.attempt('save the tool', () => saved.overwrite(theirs))}
    >
      Keep mine
    </button>
    <button class="button small" onclick={() => saved.adopt(theirs)}>Use theirs</button>
  </Banner>
{:else if saved.state.status === 'deleted'}
  <Banner tone="warning" text="This tool was deleted in another tab.">
    <button class="button small" onclick={keepAsCopy}>Keep it</button>
    <button class="button small" onclick={() => workspace.workbench.close([saved.id])}>Close it</button>
  </Banner>
{/if}
