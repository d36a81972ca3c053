<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { untrack } from 'svelte';
  import type { Json } from '../../tool/types.ts';
  import { countOf } from '../../workspace/notices.svelte.ts';
  import JsonTree from './JsonTree.svelte';
  import LongText from './LongText.svelte';

  const PAGE_SIZE = 100;
  const ROWS_AT_FIRST = 400;

  interface Props {
    value: Json;
    name?: string;
    /** About how many rows this value may draw before anyone has clicked. Its children share them. */
    room?: number;
  }

  const { value, name, room = ROWS_AT_FIRST }: Props = $props();
  const isList = $derived(Array.isArray(value));
  const keys = $derived(
    typeof value === 'object' && value !== null && !Array.isArray(value) ? Object.keys(value) : [],
  );
  const size = $derived(Array.isArray(value) ? value.length : keys.length);

  let isOpen = $state(untrack(() => Math.min(size, PAGE_SIZE) <= room));
  let pages = $state(1);
  const shown = $derived(Math.min(size, pages * PAGE_SIZE));
  const childKeys = $derived(
    isList ? Array.from({ length: shown }, (_, index) => String(index)) : keys.slice(0, shown),
  );
</script>

{#snippet key()}
  {#if name !== undefined}<span class="key">{name.slice(0, 500)}</span>:{/if}
{/snippet}

<div class="node code">
  {#if size === 0}
    <div class="leaf">
      {@render key()}
      {#if typeof value === 'string'}
        <span class="string">"<LongText text={value} step={500} />"</span>
      {:else}
        <span class={typeof value === 'object' ? 'empty' : 'literal'}>{JSON.stringify(value)}</span>
      {/if}
    </div>
  {:else}
    <button class="fold" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
      <ChevronRight size={14} />
      <span>
        {@render key()}
        <span class="empty">{isList ? `[${countOf(size, 'item')}]` : `{${countOf(size, 'key')}}`}</span>
      </span>
    </button>
    {#if isOpen}
      <div class="children">
        {#each childKeys as childKey (childKey)}
          <JsonTree
            name={childKey}
            value={(value as Record<string, Json>)[childKey] ?? null}
            room={room / shown - 1}
          />
        {/each}
        {#if shown < size}
          <button class="button small" onclick={() => pages++}>
            Show more ({(size - shown).toLocaleString('en-US')} left)
          </button>
        {/if}
      </div>
    {/if}
  {/if}
</div>

<style>
  .leaf,
  .fold {
    min-height: 1.5rem;
    line-height: 1.5rem;
    overflow-wrap: anywhere;
  }

  .children :global(.leaf) {
    padding-left: 1rem;
  }

  .fold {
    display: flex;
    gap: 2px;
    border-radius: 4px;
    text-align: left;
  }

  .fold :global(svg) {
    margin-top: 5px;
    color: var(--text-muted);
  }

  .fold[aria-expanded='true'] :global(svg) {
    rotate: 90deg;
  }

  .children {
    min-width: 10rem;
    margin-left: 0.4rem;
    padding-left: 0.4rem;
    border-left: 1px solid var(--line);
  }

  .key {
    color: var(--code-name);
  }

  .string {
    color: var(--code-string);
    white-space: pre-wrap;
  }

  .literal {
    color: var(--code-number);
  }

  .empty {
    color: var(--text-muted);
  }

  .button {
    margin: 0.25rem 1rem;
    font-family: var(--font);
  }
</style>
