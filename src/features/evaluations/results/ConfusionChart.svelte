<script lang="ts">
  import type { Answered } from '../../../agent/evaluation/figures.ts';
  import { confusionOf } from '../../../agent/evaluation/mistakes.ts';

  /** Names lie flat above this many columns, and stand upright above more. */
  const MAX_FLAT_COLUMNS = 5;

  const { answers }: { answers: Answered[] } = $props();
  const { chosen, rows } = $derived(confusionOf(answers));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (The keyboard must be able to scroll it.) -->
<div class="card" role="group" aria-label="Chart of expected against called tools" tabindex="0">
  <table class={{ upright: chosen.length > MAX_FLAT_COLUMNS }}>
    <thead>
      <tr>
        <td class="hint">Expected ↓ Called →</td>
        {#each chosen as name (name)}
          <th scope="col">
            <span class={['truncate', { code: name }]} title={name}>{name ?? 'No tool'}</span>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as { expected, counts, total } (expected)}
        <tr>
          <th scope="row">
            <span class={['truncate', { code: expected }]} title={expected}>{expected ?? 'No tool'}</span>
          </th>
          {#each counts as count, column (column)}
            <td
              class={{ filled: count > 0, right: chosen[column] === expected }}
              style:--strength="{12 + (33 * count) / total}%"
            >
              {count || ''}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .card {
    overflow: auto;
  }

  table {
    border-spacing: 2px;
  }

  th {
    padding: 0.125rem 0.375rem;
    font-weight: 400;
  }

  th[scope='row'],
  thead td {
    padding-right: 0.375rem;
    text-align: right;
    white-space: nowrap;
  }

  thead tr {
    vertical-align: bottom;
  }

  span {
    display: block;
    max-inline-size: 12rem;
  }

  .upright thead span {
    margin: auto;
    writing-mode: vertical-rl;
    rotate: 180deg;
  }

  tbody td {
    min-width: 2.25rem;
    height: 2.25rem;
    border-radius: 4px;
    background: var(--surface-sunken);
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    text-align: center;
    --tone: var(--danger);
  }

  tbody .right {
    box-shadow: inset 0 0 0 1px var(--accent);
    --tone: var(--accent);
  }

  tbody .filled {
    background: color-mix(in srgb, var(--tone) var(--strength), var(--surface));
  }
</style>
