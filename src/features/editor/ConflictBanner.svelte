<script lang="ts">
  import type { SavedDraft } from '../../app/store/saved-draft.svelte.ts';
  import { keepAsCopy } from '../../app/tool-actions.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';

  const { saved }: { saved: SavedDraft } = $props();
  const { workspace } = getApp();
  const keepBoth = (): Promise<void> =>
    workspace.attempt('save the tool', () => keepAsCopy(workspace, saved));
</script>

{#if saved.state === 'conflict'}
  <Banner
    tone="warning"
    text="This tool was changed elsewhere, such as in another tab, and your edits here are not saved yet. Keep both puts yours in a copy. The other buttons discard one side."
  >
    <button class="button small" onclick={keepBoth}>Keep both</button>
    <button class="button small" onclick={() => saved.keepMine()}> Keep mine </button>
    <button class="button small" onclick={() => saved.discardEdits()}>Use theirs</button>
  </Banner>
{:else if saved.state === 'deleted'}
  <Banner tone="warning" text="This tool was deleted in another tab.">
    <button class="button small" onclick={keepBoth}>Keep it</button>
    <button class="button small" onclick={() => workspace.workbench.close([saved.id])}>Close it</button>
  </Banner>
{/if}
