<script lang="ts">
  import EmptyState from './EmptyState.svelte';

  const { before, after }: { before: string; after: string } = $props();
</script>

{#if before === after}
  <EmptyState title="No differences" text="Pick another version, or edit the draft." />
{:else}
  {#await import('./side-by-side.ts') then { showSideBySide }}
    <div {@attach (parent) => showSideBySide(parent, before, after)}></div>
  {:catch}
    <EmptyState
      title="The comparison could not be loaded"
      text="Check the connection, then reload the page."
    />
  {/await}
{/if}

<style>
  div {
    flex: 1;
    overflow: auto;
  }
</style>
