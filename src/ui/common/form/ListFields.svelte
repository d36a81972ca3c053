<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { tick } from 'svelte';
  import { describeField, emptyItem, type Field } from '../../../schema/form.ts';
  import { asArray } from '../../../schema/json.ts';
  import type { Json, Schema } from '../../../schema/types.ts';
  import type { GroupProps } from './types.ts';

  const MAX_ITEMS = 50;

  const {
    FormField,
    field,
    label,
    root,
    value,
    depth,
    onchange,
  }: GroupProps & { field: Field & { kind: 'list' }; label: string } = $props();
  const items = $derived(asArray(value));
  let addButton = $state<HTMLElement>();

  const schemaAt = (index: number): Schema => field.leading[index] ?? field.item;
  const emptyAt = (index: number): Json => emptyItem(describeField(schemaAt(index), root));

  async function add(): Promise<void> {
    onchange([...items, emptyAt(items.length)]);
    await tick();
    addButton?.previousElementSibling?.querySelector<HTMLElement>('.input')?.focus();
  }

  function remove(index: number): void {
    onchange(items.length > 1 ? items.toSpliced(index, 1) : undefined);
    addButton?.focus({ preventScroll: true });
  }
</script>

{#each items.slice(0, MAX_ITEMS) as item, index (index)}
  <FormField
    label="{label}[{index}]"
    schema={schemaAt(index)}
    {root}
    depth={depth + 1}
    value={item}
    onchange={(child) => onchange(items.with(index, child === undefined ? emptyAt(index) : child))}
    onremove={() => remove(index)}
  />
{/each}
{#if items.length < MAX_ITEMS}
  <button bind:this={addButton} class="button small" onclick={add}><Plus size={13} />Add item</button>
{:else}
  <p class="hint">
    The form shows {MAX_ITEMS} of {items.length.toLocaleString('en-US')} items. The JSON view has them all.
  </p>
{/if}

<style>
  button {
    justify-self: start;
  }
</style>
