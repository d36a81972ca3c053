<script lang="ts">
  import { VList } from '../../ui/common/virtual-list.ts';
  import { countOf } from '../../app/notices.svelte.ts';
  import { screenHref } from '../../app/router.svelte.ts';
  import { TRACE_LIMITS } from '../../storage/trace-store.ts';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import ScreenHeader from '../../ui/common/ScreenHeader.svelte';
  import { TraceLog, type Trace } from './trace-log.svelte.ts';
  import TraceDetail from './TraceDetail.svelte';
  import TraceFilters from './TraceFilters.svelte';
  import TraceRow from './TraceRow.svelte';

  const { workspace } = getApp();
  const log = TraceLog.of(workspace);
  let openedRow: HTMLElement | undefined;

  $effect(() => log.watch());
  $effect(() => void log.followRoute());
  // The button that closes a trace goes with it, and would take the focus along.
  $effect(() => {
    if (!log.open) openedRow?.focus({ preventScroll: true });
  });

  function open(id: Trace['id'], row: HTMLElement): void {
    openedRow = row;
    log.go(id);
  }

  function askToClear(): void {
    const text = 'Every recorded run is deleted, whatever the filters show.';
    workspace.confirm('Clear all traces?', text, () => workspace.traces.clear());
  }
</script>

<div class={['screen', { 'has-open': log.open }]}>
  <section class="list" aria-label="Traces">
    <ScreenHeader title="Traces">
      <button
        class="button"
        disabled={log.shown.length === 0}
        onclick={() => workspace.attempt('export the traces', () => log.export())}
      >
        Export
      </button>
      <button class="button" disabled={!log.all?.length} onclick={askToClear}>Clear…</button>
    </ScreenHeader>
    <TraceFilters {log} />

    <div class="rows">
      {#if log.shown.length > 0}
        <VList data={log.shown} getKey={({ id }) => id}>
          {#snippet children(trace)}
            <TraceRow {trace} isOpen={trace.id === log.open?.id} onopen={(row) => open(trace.id, row)} />
          {/snippet}
        </VList>
      {:else if log.all?.length}
        <EmptyState title="No trace matches" text="Loosen the filters above." />
      {:else if log.all}
        <EmptyState title="No runs yet" text="Run a tool, and it is recorded here.">
          <a href={screenHref('tools')}>Go to the tools</a>
        </EmptyState>
      {/if}
    </div>
    <p class="hint foot" role="status">
      {countOf(log.shown.length, 'trace')} shown. The latest {TRACE_LIMITS.count.toLocaleString('en-US')} are kept,
      up to {TRACE_LIMITS.size / 2 ** 20} MB.
    </p>
  </section>

  <section class="detail" aria-label="Trace">
    {#if log.open}
      <TraceDetail {log} trace={log.open} />
    {:else}
      <EmptyState
        title={workspace.workbench.itemId && log.all ? 'That trace is no longer kept' : 'No trace is open'}
        text="Pick one to see its arguments, result and logs."
      />
    {/if}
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

  .foot {
    padding: 0.5rem var(--gutter);
  }

  .rows {
    flex: 1;
    min-height: 0;
    border-block: 1px solid var(--line);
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
