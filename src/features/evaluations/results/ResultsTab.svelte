<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { getApp } from '../../../ui/common/context.ts';
  import EmptyState from '../../../ui/common/EmptyState.svelte';
  import { formatTime } from '../../../ui/common/format.ts';
  import type { OpenSuite } from '../open-suite.svelte.ts';
  import { KEPT_RUNS } from '../runs.svelte.ts';
  import Report from './Report.svelte';

  const { open }: { open: OpenSuite } = $props();
  const { workspace } = getApp();
  const { shown, evaluations } = $derived(open);
  const { runs } = $derived(open.suites);

  function askToDelete(id: string): void {
    const text = 'This deletes its answers and results. The suite stays.';
    workspace.confirm('Delete this run?', text, () => runs.delete(id));
  }
</script>

{#if shown}
  <div class="sheet">
    <div class="controls">
      <select class="input" aria-label="Run shown" bind:value={() => shown.id, (id) => (open.shownId = id)}>
        {#each evaluations as { id, startedAt } (id)}
          <option value={id}>
            Run of {formatTime(startedAt)}
          </option>
        {/each}
      </select>
      <button
        class="button quiet icon"
        aria-label="Delete this run"
        title="Delete this run"
        disabled={runs.active?.id === shown.id}
        onclick={() => askToDelete(shown.id)}
      >
        <Trash size={15} />
      </button>
      <span class="hint">The latest {KEPT_RUNS} are kept.</span>
    </div>
    {#key shown.id}
      <Report evaluation={shown} {runs} />
    {/key}
  </div>
{:else}
  <EmptyState title="Not run yet" text="Add some cases, then press Run." />
{/if}

<style>
  .controls {
    align-items: center;
    gap: 0.375rem;
  }

  select.input {
    width: auto;
  }
</style>
