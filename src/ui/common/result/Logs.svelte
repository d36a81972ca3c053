<script lang="ts">
  import { VList, type VListHandle } from '../virtual-list.ts';
  import type { LogEntry } from '../../../tool/types.ts';
  import LongText from './LongText.svelte';
  import PlaceLink from './PlaceLink.svelte';

  const CLOCK = new Intl.DateTimeFormat('en-GB', {
    hour: '2-digit',
    minute: '2-digit',
    second: '2-digit',
    fractionalSecondDigits: 3,
  });

  interface Props {
    logs: LogEntry[];
    /** The stored tool that wrote them. */
    toolId?: string;
    followsEnd?: boolean;
  }

  const { logs, toolId, followsEnd = false }: Props = $props();
  let list = $state<VListHandle>();

  $effect(() => {
    if (followsEnd) list?.scrollToIndex(logs.length - 1, { align: 'end' });
  });
</script>

<div class="logs">
  <VList bind:this={list} data={logs} tabindex={0} role="group" aria-label="Log entries">
    {#snippet children({ time, level, message, file, line })}
      <div class="entry code {level}">
        <time>{CLOCK.format(time)}</time>
        <span class="level">{level}</span>
        <pre><LongText text={message} step={2000} /></pre>
        {#if line !== undefined}<div class="source"><PlaceLink {toolId} {file} {line} /></div>{/if}
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .logs {
    flex: 1;
    min-height: 0;
  }

  .entry {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 0.5rem;
    padding: 0.3rem var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  time,
  .level {
    color: var(--tone, var(--text-muted));
    font-size: var(--text-small);
  }

  .level {
    width: 5ch;
  }

  pre {
    max-width: 100%;
  }

  .source {
    margin-left: auto;
  }

  .warn {
    background: var(--warning-soft);
    --tone: var(--warning);
  }

  .error {
    background: var(--danger-soft);
    --tone: var(--danger);
  }
</style>
