<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import { untrack } from 'svelte';
  import { countOf } from '../../app/notices.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import Dialog from '../../ui/common/Dialog.svelte';
  import Segmented from '../../ui/common/Segmented.svelte';
  import TableField from '../../ui/common/table/TableField.svelte';
  import Mapping from './Mapping.svelte';
  import Preview from './Preview.svelte';
  import Results from './Results.svelte';
  import { TableRun } from './table-run.svelte.ts';

  const { tool }: { tool: OpenTool } = $props();
  const run = untrack(() => (tool.table = TableRun.of(tool)));
  const { results, typed, toolName } = $derived(run);
  const example = $derived(run.bindings.map(({ target }) => target.name).join(', '));

  function tally(counts: Record<string, number>): string {
    return Object.entries(counts)
      .filter(([, count]) => count > 0)
      .map(([status, count]) => `${count.toLocaleString('en-US')} ${status === 'ok' ? 'OK' : status}`)
      .join(', ');
  }
</script>

<Dialog title="Run {toolName} on a table" width="72rem">
  {#if results}
    <div class="controls">
      <Segmented label="Show" options={{ table: 'Table', results: 'Results' }} bind:value={run.step} />
    </div>
  {/if}
  <!-- It stays on the page to take a file that is dropped on the results. -->
  <div class="stack" hidden={run.step !== 'table'}>
    <TableField input={run.input} {example} ongiven={() => (run.step = 'table')} />
    {#if run.input.table?.rows.length}
      <Mapping {run} />
      {#if typed}<Preview {run} {typed} />{/if}
    {/if}
  </div>
  {#if results && run.step === 'results'}{#key results}<Results
        {results}
        toolId={tool.saved.id}
        {toolName}
      />{/key}{/if}
  {#if run.task.error}<Banner tone="danger" text={run.task.error} />{/if}

  <div class="controls foot">
    <div class="state">
      {#if results && run.task.isRunning}
        {const total = $derived(results.all.length)}
        {const done = $derived(total - results.counts['not run'])}
        <progress aria-label="Rows done" max={total} value={done}></progress>
        <span class="hint">{done.toLocaleString('en-US')} of {countOf(total, 'row')}</span>
      {/if}
      <p class="hint" role="status">
        {#if results && run.step === 'results' && !run.task.isRunning}
          {tally(results.counts)}
        {:else if !run.task.isRunning}
          {run.obstacle ?? 'Rows change no memory or context, and leave no traces.'}
        {/if}
      </p>
    </div>
    {#if results?.counts.failed && run.canResume}
      <button class="button" onclick={() => run.resume('failed')}>Run failed rows again</button>
    {/if}
    {#if results?.counts['not run'] && run.canResume}
      <button class="button" onclick={() => run.resume('not run')}>Resume</button>
    {/if}
    <button
      class="button primary"
      disabled={!run.task.isRunning && run.obstacle !== undefined}
      onclick={() => (run.task.isRunning ? run.task.stop() : run.runAll())}
    >
      {#if run.task.isRunning}
        <Square size={15} />Stop
      {:else}
        <Play size={15} />Run {typed ? countOf(typed.rows.length, 'row') : ''}
      {/if}
    </button>
  </div>
</Dialog>

<style>
  .foot {
    position: sticky;
    bottom: -1.25rem;
    z-index: 2;
    align-items: center;
    justify-content: end;
    margin: 0 -1.25rem -1.25rem;
    padding: 0.75rem 1.25rem;
    border-top: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  .state {
    display: flex;
    flex: 1 1 12rem;
    align-items: center;
    gap: 0.5rem;
  }
</style>
