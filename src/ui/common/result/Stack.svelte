<script lang="ts">
  import { countOf } from '../../../app/notices.svelte.ts';
  import type { RunError, StackFrame } from '../../../tool/types.ts';
  import LongText from './LongText.svelte';
  import PlaceLink from './PlaceLink.svelte';

  const { error, toolId }: { error: RunError; toolId: string | undefined } = $props();
  const { file, line, stack, causes = [] } = $derived(error);
</script>

{#snippet frames(label: string, list: (Omit<StackFrame, 'name'> & { name?: string })[])}
  <ol aria-label={label}>
    {#each list as { omitted, ...frame }, index (index)}
      <li>
        <PlaceLink {...frame} {toolId} />
        {#if omitted}<p class="hint">… {countOf(omitted, 'more frame')}</p>{/if}
      </li>
    {/each}
  </ol>
{/snippet}

<!-- A syntax error has a place, and no stack. -->
{#if stack || line !== undefined}
  {@render frames('Stack', stack ?? [{ file, line: line ?? 1 }])}
{/if}
{#each causes as cause, index (index)}
  <pre><span class="hint">Caused by</span> <LongText text={cause.message} step={500} /></pre>
  {@render frames('Stack of the cause', cause.stack)}
{/each}

<style>
  ol,
  pre {
    width: 100%;
  }

  ol {
    margin: 0;
    padding: 0 0 0 0.75rem;
    border-left: 2px solid var(--line-strong);
    line-height: 1.5rem;
    list-style: none;
  }

  .hint {
    font-family: var(--font);
  }
</style>
