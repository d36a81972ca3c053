<script lang="ts">
  import type { RunError } from '../../tool/types.ts';
  import LongText from './LongText.svelte';

  const {
    error,
    online,
    onsettings,
  }: { error: RunError; online: (line: number) => void; onsettings: () => void } = $props();
  const { line, kind } = $derived(error);
</script>

<div>
  <pre><LongText text={error.message} step={5000} /></pre>
  {#if line !== undefined}<button class="button small" onclick={() => online(line)}>
      Go to line {line}
    </button>{/if}
  {#if kind === 'timeout' || kind === 'memory'}<button class="button small" onclick={onsettings}>
      Change the limit
    </button>{/if}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
    padding: 0.75rem var(--gutter);
    background: var(--danger-soft);
  }

  pre {
    width: 100%;
  }
</style>
