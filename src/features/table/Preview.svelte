<script lang="ts">
  import { countOf } from '../../app/notices.svelte.ts';
  import { asObject, own } from '../../schema/json.ts';
  import type { Json } from '../../schema/types.ts';
  import type { TypedTable } from '../../text/table/arguments.ts';
  import { isOpen } from '../../text/table/conventions.ts';
  import Grid from './Grid.svelte';
  import type { TableRun } from './table-run.svelte.ts';

  const SHOWN = 5;

  const { run, typed }: { run: TableRun; typed: TypedTable } = $props();
  const targets = $derived(run.bindings.map(({ target }) => target));
  const invalid = $derived(typed.rows.filter((row) => !row.arguments.ok));
  const rows = $derived([...new Set([...typed.rows.slice(0, SHOWN), ...invalid.slice(0, SHOWN)])]);

  function textAt(values: Json, path: string[]): string {
    const value = path.reduce<Json | undefined>((parent, key) => own(asObject(parent), key), values);
    return value === undefined ? '' : JSON.stringify(value).slice(0, 200);
  }
</script>

{#if !typed.questions.some(isOpen)}
  <p class="hint">
    The first rows, as the tool will get them.
    {#if invalid.length > 0}{countOf(invalid.length, 'row')} cannot be read; the others will still run.{/if}
  </p>
  <Grid label="Preview">
    <thead>
      <tr>
        <th>row</th>
        {#each targets as { name }, index (index)}<th>{name}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as { row, arguments: given } (row.number)}
        <tr>
          <td>{row.number}</td>
          {#if given.ok}
            {#each targets as { path }, index (index)}<td class="code">{textAt(given.value, path)}</td>{/each}
          {:else}
            <td class="problem" colspan={targets.length}>{given.error}</td>
          {/if}
        </tr>
      {/each}
    </tbody>
  </Grid>
{/if}
