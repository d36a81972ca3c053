<script lang="ts">
  import type { SavedDraft } from '../../app/store/saved-draft.svelte.ts';

  const { saved }: { saved: SavedDraft } = $props();
</script>

{#if saved.status !== 'published'}
  <span class="pill">{saved.status === 'draft' ? 'Draft' : 'Archived'}</span>
{:else if saved.versionInDraft === undefined}
  <span class="pill caution" title="The draft has changes that are not published">
    Edited since v{saved.latestVersion}
  </span>
{:else}
  <span class="pill good">Published v{saved.versionInDraft}</span>
{/if}
