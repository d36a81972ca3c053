<script lang="ts">
  import { formatDuration, formatTime } from '../../ui/common/format.ts';
  import { ERROR_TITLES } from '../../ui/common/result/error-titles.ts';
  import type { TraceLog } from './trace-log.svelte.ts';

  interface Props {
    trace: TraceLog['shown'][number];
    isOpen: boolean;
    onopen: (row: HTMLElement) => void;
  }

  const { trace, isOpen, onopen }: Props = $props();
</script>

<button aria-current={isOpen} onclick={({ currentTarget }) => onopen(currentTarget)}>
  <span class="code truncate">{trace.toolName}</span>
  <span class={['pill', trace.outcome === 'ok' ? 'good' : 'bad']}>
    {trace.outcome === 'ok' ? 'OK' : ERROR_TITLES[trace.outcome]}
  </span>
  <span class="hint truncate">
    {formatTime(trace.time)} · {trace.caller} · {trace.version ? `v${trace.version}` : 'draft'}
  </span>
  <span class="hint">{formatDuration(trace.durationMs)}</span>
</button>

<style>
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0 0.5rem;
    width: 100%;
    padding: 0.4rem var(--gutter);
    border-bottom: 1px solid var(--line);
    outline-offset: -2px;
    text-align: left;
  }

  button > :nth-child(even) {
    justify-self: end;
  }

  button:hover,
  button[aria-current='true'] {
    background: var(--surface-hover);
  }
</style>
