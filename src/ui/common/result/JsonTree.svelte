<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { untrack } from 'svelte';
  import { countOf } from '../../../app/notices.svelte.ts';
  import type { Json } from '../../../schema/types.ts';
  import { imageUrlOf } from '../../../tool/image.ts';
  import type { ValuePath } from '../../../tool/output-path.ts';
  import JsonTree from './JsonTree.svelte';
  import LongText from './LongText.svelte';
  import type { Picking } from './picking.ts';

  const PAGE_SIZE = 100;
  const ROWS_AT_FIRST = 400;

  interface Props {
    value: Json;
    name?: string;
    /** About how many rows this value may draw before anyone has clicked. Its children share them. */
    room?: number;
    path?: ValuePath;
    picking?: Picking;
  }

  const { value, name, room = ROWS_AT_FIRST, path = [], picking }: Props = $props();
  const image = $derived(imageUrlOf(value));
  let isPicked = $state(false);
  const isList = $derived(Array.isArray(value));
  const keys = $derived(
    typeof value === 'object' && value !== null && !Array.isArray(value) ? Object.keys(value) : [],
  );
  const size = $derived(Array.isArray(value) ? value.length : keys.length);

  let isOpen = $state(untrack(() => !image && Math.min(size, PAGE_SIZE) <= room));
  let pages = $state(1);
  const shown = $derived(Math.min(size, pages * PAGE_SIZE));
  const childKeys = $derived(
    isList ? Array.from({ length: shown }, (_, index) => String(index)) : keys.slice(0, shown),
  );

  function pickUnlessSelecting({ target }: MouseEvent): void {
    if (getSelection()?.isCollapsed !== false && !(target instanceof HTMLButtonElement)) isPicked = !isPicked;
  }
</script>

{#snippet content()}
  {#if typeof value === 'string'}
    <span class="string">"<LongText text={value} step={image ? 30 : 500} />"</span>
  {:else if size > 0}
    <span class="empty">{isList ? `[${countOf(size, 'item')}]` : `{${countOf(size, 'key')}}`}</span>
  {:else}
    <span class={typeof value === 'object' ? 'empty' : 'literal'}>{JSON.stringify(value)}</span>
  {/if}
{/snippet}

<div class="node code">
  <div class={['line', { leaf: size === 0, pickable: picking }]}>
    {#if size > 0}
      <button
        class="fold"
        aria-label="Contents of {name ?? 'the value'}"
        aria-expanded={isOpen}
        onclick={() => (isOpen = !isOpen)}
      >
        <ChevronRight size={14} />
      </button>
    {/if}
    <span>
      {#if name !== undefined && picking}
        <button
          class="key"
          title="Show the path"
          aria-pressed={isPicked}
          onclick={() => (isPicked = !isPicked)}
        >
          {name.slice(0, 500)}
        </button>:
      {:else if name !== undefined}
        <span class="key">{name.slice(0, 500)}</span>:
      {/if}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions (The name is the button for keyboards.) -->
      <span onclick={pickUnlessSelecting}>{@render content()}</span>
    </span>
  </div>
  {#if isPicked}{@render picking?.(path, value)}{/if}
  {#if image}<img src={image} alt={name ?? 'The result'} />{/if}
  {#if size > 0 && isOpen}
    <div class="children">
      {#each childKeys as childKey (childKey)}
        <JsonTree
          name={childKey}
          value={(value as Record<string, Json>)[childKey] ?? null}
          room={room / shown - 1}
          path={[...path, isList ? Number(childKey) : childKey]}
          {picking}
        />
      {/each}
      {#if shown < size}
        <button class="button small" onclick={() => pages++}>
          Show more ({(size - shown).toLocaleString('en-US')} left)
        </button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .line {
    display: flex;
    line-height: 1.5rem;
    overflow-wrap: anywhere;
  }

  .pickable {
    cursor: pointer;
  }

  .pickable:hover .key {
    text-decoration: underline;
  }

  .children :global(.leaf) {
    padding-left: 1.5rem;
  }

  .fold {
    display: grid;
    flex: none;
    place-items: center;
    width: 1.5rem;
    height: 1.5rem;
    border-radius: 4px;
    color: var(--text-muted);
  }

  img {
    display: block;
    max-width: 100%;
    max-height: 18rem;
    margin: 0.25rem 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  .fold[aria-expanded='true'] :global(svg) {
    rotate: 90deg;
  }

  .children {
    min-width: 10rem;
    margin-left: 0.72rem;
    border-left: 1px solid var(--line);
  }

  .key {
    color: var(--code-name);
    text-align: left;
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
