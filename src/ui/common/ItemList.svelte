<script lang="ts" generics="Item">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { tick, type Snippet } from 'svelte';

  interface Props {
    noun: string;
    items: Item[];
    blank: Item;
    onchange: (items: Item[], removedIndex?: number) => void;
    fields: Snippet<[item: Item, change: (changes: Partial<Item>) => void, index: number]>;
  }

  const { noun, items, blank, onchange, fields }: Props = $props();
  let addButton = $state<HTMLElement>();

  async function add(): Promise<void> {
    onchange([...items, blank]);
    await tick();
    addButton?.previousElementSibling?.querySelector('input')?.focus();
  }

  function remove(index: number): void {
    onchange(items.toSpliced(index, 1), index);
    addButton?.focus({ preventScroll: true });
  }
</script>

{#each items as item, index (index)}
  <div class="card" role="group" aria-label="{noun} {index + 1}">
    <div class="controls">
      {@render fields(item, (changes) => onchange(items.with(index, { ...item, ...changes })), index)}
    </div>
    <button
      type="button"
      class="button quiet icon"
      aria-label="Remove {noun}"
      title="Remove {noun}"
      onclick={() => remove(index)}
    >
      <Trash size={15} />
    </button>
  </div>
{/each}
<button type="button" bind:this={addButton} class="button" onclick={add}><Plus size={14} />Add {noun}</button>

<style>
  .card {
    display: flex;
    gap: 0.375rem;
    padding-right: 0.375rem;
  }

  .controls {
    flex: 1;
    min-width: 0;
  }

  .card > button {
    margin-top: var(--caption-height);
  }
</style>
