<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { countOf } from '../../app/notices.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import ResultGrid from './ResultGrid.svelte';
  import RowDialog from './RowDialog.svelte';
  import type { TableResults } from './table-results.svelte.ts';

  const PAGE_SIZE = 50;
  const DOWNLOADS = [
    { format: 'csv', label: 'CSV' },
    { format: 'jsonl', label: 'JSON Lines' },
  ] as const;

  const { results, toolId, toolName }: { results: TableResults; toolId: string; toolName: string } = $props();
  const { workspace } = getApp();
  const { shown, all } = $derived(results);
  let openNumber = $state<number>();
  const open = $derived(openNumber && all.find(({ row }) => row.number === openNumber));

  // Another filter or order starts at its first page.
  const view = $derived(JSON.stringify([results.search, results.status, results.order]));
  let turnedTo = $state.raw({ view: '', page: 0 });
  const lastPage = $derived(Math.max(0, Math.ceil(shown.length / PAGE_SIZE) - 1));
  const page = $derived(turnedTo.view === view ? Math.min(turnedTo.page, lastPage) : 0);
  const turn = (by: number): void => void (turnedTo = { view, page: page + by });
</script>

<div class="controls filters">
  <input
    class="input"
    type="search"
    aria-label="Filter rows"
    placeholder="Filter by any cell, result or error"
    bind:value={results.search}
  />
  <select class="input" aria-label="Filter by status" bind:value={results.status}>
    <option value="">Any status</option>
    <option value="ok">OK</option>
    <option value="failed">Failed</option>
    <option value="not run">Not run</option>
  </select>
  {#each DOWNLOADS as { format, label } (format)}
    <button
      class="button"
      aria-label="Download {label}"
      disabled={shown.length === 0}
      onclick={() =>
        workspace.attempt('download the results', () => results.download(workspace, toolName, format))}
    >
      <Download size={15} />{label}
    </button>
  {/each}
</div>

<ResultGrid
  {results}
  {page}
  rows={shown.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)}
  onopen={(number) => (openNumber = number)}
/>

<div class="controls pages">
  <p class="hint">
    {#if shown.length === 0}
      No row matches. Loosen the filters above.
    {:else if shown.length < all.length}
      {shown.length.toLocaleString('en-US')} of {countOf(all.length, 'row')}. A download holds only these.
    {:else}
      Press a row's number for its whole run, or a column's name to sort.
    {/if}
  </p>
  {#if lastPage > 0}
    <button class="button small" data-repeats disabled={page === 0} onclick={() => turn(-1)}>Previous</button>
    <span class="hint">Page {page + 1} of {lastPage + 1}</span>
    <button class="button small" data-repeats disabled={page === lastPage} onclick={() => turn(1)}>
      Next
    </button>
  {/if}
</div>

{#if open}<RowDialog result={open} {toolId} onclose={() => (openNumber = undefined)} />{/if}

<style>
  .filters input {
    flex: 1 1 14rem;
  }

  .filters select {
    width: auto;
  }

  .pages {
    align-items: center;
  }

  .pages p {
    flex: 1 1 18rem;
  }
</style>
