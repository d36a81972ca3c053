<script lang="ts">
  import type { SavedDraft } from '../../workspace/saved-draft.svelte.ts';

  const { saved }: { saved: SavedDraft } = $props();
</script>

{#if saved.status !== 'published'}
  <span class="pill">{saved.status === 'draft' ? 'Draft' : 'Archived'}</span>
{:else if saved.versionInDraft === undefined}
  <span class="pill changed" title="Version {saved.latestVersion} is published">Unpublished changes</span>
{:else}
  <span class="pill published">Published v{saved.versionInDraft}</span>
{/if}
