<script lang="ts">
  import { VList } from 'virtua/svelte';
  import { countOf } from '../../workspace/notices.svelte.ts';
  import { TRACE_LIMITS, TraceLog, type Trace } from '../../workspace/trace-log.svelte.ts';
  import EmptyState from '../common/EmptyState.svelte';
  import { formatDuration, formatTime } from '../common/format.ts';
  import { whenSettled } from '../common/when-settled.svelte.ts';
  import { getApp } from '../context.ts';
  import TraceDetail from './TraceDetail.svelte';

  const { workspace } = getApp();
  const log = new TraceLog(workspace);
  let openedRow: HTMLElement | undefined;

  $effect(() => log.watch());
  $effect(() => void log.followRoute());
  // The button that closes a trace goes with it, and would take the focus along.
  $effect(() => {
    if (!log.open) openedRow?.focus({ preventScroll: true });
  });
  whenSettled(
    () => log.text,
    () => log.search(),
  );

  function open(id: Trace['id'], row: HTMLElement): void {
    openedRow = row;
    log.go(id);
  }

  function askToClear(): void {
    const text = 'Every recorded run is deleted, whatever the filters show.';
    workspace.dialog = {
      kind: 'confirm',
      title: 'Clear all traces?',
      text,
      verb: 'Clear',
      action: () => workspace.traces.clear(),
    };
  }
</script>

<div class={['screen', { 'has-open': log.open }]}>
  <section class="list" aria-label="Traces">
    <div class="controls head">
      <h2>Traces</h2>
      <button
        class="button"
        disabled={log.shown.length === 0}
        onclick={() => workspace.attempt('export the traces', () => log.export())}
      >
        Export
      </button>
      <button class="button" disabled={!log.all?.length} onclick={askToClear}>Clear…</button>
    </div>
    <div class="controls filters">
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

    <div class="rows">
      {#if log.shown.length > 0}
        <VList data={log.shown} getKey={({ id }) => id}>
          {#snippet children(trace)}
            <button
              class="row"
              aria-current={trace.id === log.open?.id}
              onclick={(event) => open(trace.id, event.currentTarget)}
            >
              <span class="code truncate">{trace.toolName}</span>
              <span class={['pill', trace.outcome === 'ok' ? 'published' : 'failed']}>
                {trace.outcome === 'ok' ? 'OK' : trace.outcome}
              </span>
              <span class="hint truncate">
                {formatTime(trace.time)} · {trace.caller} · {trace.version ? `v${trace.version}` : 'draft'}
              </span>
              <span class="hint">{formatDuration(trace.durationMs)}</span>
            </button>
          {/snippet}
        </VList>
      {:else if log.all?.length}
        <EmptyState title="No trace matches" text="Loosen the filters above." />
      {:else if log.all}
        <EmptyState title="No runs yet" text="Run a tool, and it is recorded here.">
          <a href="#/">Go to the tools</a>
        </EmptyState>
      {/if}
    </div>
    <p class="hint foot" role="status">
      {countOf(log.shown.length, 'trace')} shown. The latest {TRACE_LIMITS.count.toLocaleString('en-US')} are kept,
      up to {TRACE_LIMITS.size / 2 ** 20} MB.
    </p>
  </section>

  <section class="detail" aria-label="Trace">
    {#if log.open}<TraceDetail {log} trace={log.open} />{:else}<EmptyState
        title={workspace.workbench.itemId && log.all ? 'That trace is no longer kept' : 'No trace is open'}
        text="Pick one to see its arguments, result and logs."
      />{/if}
  </section>
</div>

<style>
  .screen {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr);
    min-height: 0;
  }

  section {
    display: flex;
    flex-direction: column;
  }

  .detail {
    border-left: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  .head,
  .filters,
  .foot {
    align-items: center;
    gap: 0.5rem;
    padding: 0.5rem var(--gutter);
  }

  h2 {
    flex: 1;
    font-size: 1rem;
  }

  .filters {
    padding-top: 0;
  }

  .filters .input {
    flex: 1 1 7rem;
  }

  .filters input.input {
    flex-basis: 100%;
  }

  .rows {
    flex: 1;
    min-height: 0;
    border-block: 1px solid var(--line);
  }

  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    justify-items: stretch;
    gap: 0 0.5rem;
    width: 100%;
    padding: 0.4rem var(--gutter);
    border-bottom: 1px solid var(--line);
    outline-offset: -2px;
    text-align: left;
  }

  .row > :nth-child(even) {
    justify-self: end;
  }

  .row:hover,
  .row[aria-current='true'] {
    background: var(--surface-hover);
  }

  @media (width < 800px) {
    .screen {
      grid-template-columns: minmax(0, 1fr);
    }

    .has-open .list,
    .screen:not(.has-open) .detail {
      display: none;
    }
  }
</style>
