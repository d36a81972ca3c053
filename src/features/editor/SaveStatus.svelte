<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { SavedDraft } from '../../app/store/saved-draft.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import { slow } from '../../ui/common/slow.svelte.ts';

  const { saved }: { saved: SavedDraft } = $props();
  const { health, queue } = getApp().workspace;
  const status = $derived.by(() => {
    if (saved.state !== 'saved') return saved.state;
    if (queue.failed.length > 0) return 'failed';
    return queue.isWriting ? 'saving' : 'saved';
  });
  const isSlow = slow(() => status === 'saving');
</script>

<span class="hint" data-save={status}>
  {#if health.isInMemory || (status !== 'saved' && status !== 'saving')}
    <span class="problem">Not saved</span>
  {:else if isSlow.current}
    Saving…
  {:else}
    <Check size={13} />Saved
  {/if}
</span>

<style>
  .hint {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.2rem;
    padding: 0 0.25rem;
  }
</style>
