<script lang="ts">
  import { whenSettled } from '../../ui/common/when-settled.svelte.ts';
  import type { TraceLog } from './trace-log.svelte.ts';

  const { log }: { log: TraceLog } = $props();

  whenSettled(
    () => log.text,
    () => log.search(),
  );
</script>

<div class="controls">
  <input
    class="input"
    type="search"
    aria-label="Search traces"
    placeholder="Search arguments, results and logs"
    bind:value={log.text}
  />
  <select class="input" aria-label="Filter by tool" bind:value={log.toolId}>
    <option value="">All tools</option>
    {#each log.toolNames as [id, name] (id)}<option value={id}>{name}</option>{/each}
  </select>
  <select class="input" aria-label="Filter by outcome" bind:value={log.outcome}>
    <option value="">Any outcome</option>
    <option value="ok">OK</option>
    <option value="failed">Failed</option>
  </select>
</div>

<style>
  .controls {
    gap: 0.5rem;
    padding: 0.5rem var(--gutter);
  }

  select {
    flex: 1 1 7rem;
  }
</style>
