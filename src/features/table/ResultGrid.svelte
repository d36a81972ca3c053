<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { MediaQuery } from 'svelte/reactivity';
  import { valueText, type RowResult } from '../../text/table/results.ts';
  import Grid from './Grid.svelte';
  import type { TableResults } from './table-results.svelte.ts';

  interface Props {
    results: TableResults;
    rows: RowResult[];
    page: number;
    onopen: (number: number) => void;
  }

  const MAX_CELL_LENGTH = 200;

  const { results, rows, page, onopen }: Props = $props();
  // The controls around the grid then take more lines.
  const isNarrow = new MediaQuery('width < 40rem');
  const { order, counts } = $derived(results);
  // The error stands beside the status, since a wide table would push it out of view.
  const columns = $derived.by(() => {
    const others = results.columns.filter(({ kind }) => kind !== 'error');
    const errors = results.columns.filter(({ kind }) => kind === 'error' && counts.failed > 0);
    return others.toSpliced(others.findIndex(({ kind }) => kind === 'status') + 1, 0, ...errors);
  });
  const direction = $derived(order?.isDescending ? 'descending' : 'ascending');
  const Arrow = $derived(order?.isDescending ? ArrowDown : ArrowUp);
</script>

<Grid label="Results" height="max(14rem, 100dvh - {isNarrow.current ? 26 : 21}rem)" {page}>
  <thead>
    <tr>
      {#each columns as { name } (name)}
        <th aria-sort={order?.column === name ? direction : undefined}>
          <button onclick={() => results.sortBy(name)}>
            {name}{#if order?.column === name}<Arrow size={13} />{/if}
          </button>
        </th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as result (result.row.number)}
      <tr>
        {#each columns as { name, kind, read } (name)}
          {const text = $derived(valueText(read(result)).slice(0, MAX_CELL_LENGTH))}
          <td class={{ code: kind === 'output', problem: kind === 'error' }}>
            {#if kind === 'row'}
              <button class="open" aria-label="Open row {text}" onclick={() => onopen(result.row.number)}>
                {text}
              </button>
            {:else if kind === 'status'}
              <span class={['pill', { good: text === 'ok', bad: text === 'failed' }]}>
                {text === 'ok' ? 'OK' : text}
              </span>
            {:else}
              {text}
            {/if}
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</Grid>

<style>
  button {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    width: 100%;
    min-height: 1.5rem;
  }

  .open {
    color: var(--accent);
    text-decoration: underline;
  }
</style>
