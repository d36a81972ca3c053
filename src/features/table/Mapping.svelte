<script lang="ts">
  import type { InputSource } from '../../text/table/mapping.ts';
  import Questions from '../../ui/common/table/Questions.svelte';
  import type { TableRun } from './table-run.svelte.ts';

  const { run }: { run: TableRun } = $props();
  const columns = $derived(run.input.table?.columns ?? []);
  const unused = $derived(
    columns.filter(
      (column) => !run.bindings.some(({ source }) => source.kind === 'column' && source.column === column),
    ),
  );
  const id = $props.id();

  function choiceFor(source: InputSource): string | number {
    return source.kind === 'column' ? columns.indexOf(source.column) : source.kind;
  }

  function sourceFor(choice: string | number): InputSource {
    if (typeof choice === 'number') return { kind: 'column', column: columns[choice] ?? '' };
    return choice === 'fixed' ? { kind: 'fixed', text: '' } : { kind: 'none' };
  }
</script>

<div class="inputs" role="group" aria-label="Columns for the inputs">
  {#each run.bindings as { target, source }, index (index)}
    <div class="binding">
      <div class="truncate">
        <label class="code" for="{id}-{index}">{target.name}</label>
        <span class="hint">{target.field.typeLabel}{target.isRequired ? ', required' : ''}</span>
      </div>
      <select
        id="{id}-{index}"
        class="input"
        aria-invalid={source.kind === 'undecided' || (source.kind === 'none' && target.isRequired)}
        bind:value={() => choiceFor(source), (choice) => run.setSource(target.name, sourceFor(choice))}
      >
        {#if source.kind === 'undecided'}<option value="undecided">Choose a column…</option>{/if}
        <option value="none">{target.isRequired ? 'No column' : 'Left out'}</option>
        <option value="fixed">A fixed value</option>
        <optgroup label="Columns">
          {#each columns as column, position (column)}<option value={position}>{column}</option>{/each}
        </optgroup>
      </select>
      {#if source.kind === 'fixed'}
        <input
          class="input"
          aria-label="Fixed value of {target.name}"
          bind:value={() => source.text, (text) => run.setSource(target.name, { kind: 'fixed', text })}
        />
      {:else if source.kind === 'undecided'}
        <p class="problem">Several columns have this name: {source.columns.join(', ')}.</p>
      {/if}
    </div>
  {/each}
</div>
{#if unused.length > 0}
  <p class="hint truncate">Columns that no input takes: {unused.join(', ')}</p>
{/if}

<Questions questions={run.questions} bind:ways={run.ways} />

<style>
  .inputs {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(13rem, 1fr));
    gap: 0.625rem 0.75rem;
    padding-top: 0.75rem;
    border-top: 1px solid var(--line);
  }

  .binding {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.25rem;
  }
</style>
