<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { tick } from 'svelte';
  import { blankRow, type Row } from '../../../schema/rows/row.ts';
  import type { RowProblems } from '../../../schema/rows/write.ts';
  import ShowMore from '../../../ui/common/ShowMore.svelte';
  import RowEditor from './RowEditor.svelte';
  import Rows from './Rows.svelte';

  interface Props {
    rows: Row[];
    problems: RowProblems;
    kind: 'input' | 'output' | 'property';
    /** The rows describe what a model answers, which holds no files and takes no defaults. */
    isAnswer?: boolean;
    /** `removed` names the row, at any depth, that the change takes away. */
    onchange: (rows: Row[], removed?: string) => void;
  }

  const { rows, problems, kind, isAnswer, onchange }: Props = $props();
  let shown = $state(50);
  let addButton = $state<HTMLElement>();

  async function add(): Promise<void> {
    onchange([...rows, blankRow()]);
    await tick();
    addButton?.previousElementSibling?.querySelector('input')?.focus();
  }

  function remove(index: number): void {
    onchange(rows.toSpliced(index, 1), rows[index]?.name);
    addButton?.focus({ preventScroll: true });
  }
</script>

{#snippet nested(properties: Row[], onNestedChange: Props['onchange'])}
  <Rows rows={properties} {problems} kind="property" {isAnswer} onchange={onNestedChange} />
{/snippet}

<div class="stack">
  {#each rows as row, index (index)}
    <!-- A new row, or one with a problem, is always in view. -->
    {#if index < shown || row.source.name === undefined || problems.has(row)}
      <RowEditor
        {row}
        {problems}
        {kind}
        {isAnswer}
        {nested}
        onchange={(changed, removed) => onchange(rows.with(index, changed), removed)}
        onremove={() => remove(index)}
      />
    {/if}
    {#if index === shown - 1}<ShowMore bind:shown total={rows.length} />{/if}
  {/each}
  <button bind:this={addButton} class={['button', { small: kind === 'property' }]} onclick={add}>
    <Plus size={14} />Add {kind}
  </button>
</div>
