<script lang="ts">
  import { Virtualizer } from '../../ui/common/virtual-list.ts';
  import { countOf } from '../../app/notices.svelte.ts';
  import CandidateRow from './CandidateRow.svelte';
  import ClashChoice from './ClashChoice.svelte';
  import type { Candidate } from './import-sources.ts';
  import type { Importer } from './importer.svelte.ts';

  /** A longer list gets a search field. */
  const FEW = 6;

  const { importer }: { importer: Importer } = $props();
  let search = $state('');
  /** The tool whose details the person last opened or closed. It means nothing once other tools are listed. */
  let toggled = $state.raw<{ tool: Candidate['tool']; isOpen: boolean }>();

  const { candidates } = $derived(importer.found);
  const clashing = $derived(candidates.filter(({ clash }) => clash === 'library'));
  const words = $derived(candidates.length > FEW ? search.toLowerCase().split(/\s+/).filter(Boolean) : []);
  const shown = $derived(words.length > 0 ? candidates.filter(matches) : candidates);
  const checked = $derived(shown.filter(({ isChecked }) => isChecked).length);

  /** The notes hold an operation's method and path. */
  function matches({ tool, notes }: Candidate): boolean {
    const text = [tool.name, tool.description, notes[0]?.text].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  }
</script>

<section aria-label="Preview">
  <div class="head">
    <label>
      <input
        type="checkbox"
        aria-label="All that are listed"
        indeterminate={checked > 0 && checked < shown.length}
        bind:checked={
          () => checked > 0 && checked === shown.length, (isChecked) => importer.choose(shown, { isChecked })
        }
      />
      <span role="status">
        {countOf(candidates.length, 'tool')} found{clashing.length > 0
          ? `, ${clashing.length.toLocaleString('en-US')} with a name in use`
          : ''}{candidates.some(({ isChecked }) => isChecked) ? '' : '. Select those you want.'}
      </span>
    </label>
    {#if clashing.length > 1}<ClashChoice
        label="For every name in use"
        {importer}
        candidates={clashing}
      />{/if}
    {#if candidates.length > FEW}
      <input
        class="input search"
        type="search"
        aria-label="Search these tools"
        placeholder="Search"
        bind:value={search}
      />
    {/if}
  </div>
  <div class={['list', { long: candidates.length > FEW }]}>
    <Virtualizer data={shown} getKey={({ id }) => id}>
      {#snippet children(candidate)}
        {const isOpen = $derived(toggled?.tool === candidate.tool ? toggled.isOpen : candidates.length === 1)}
        <CandidateRow
          {importer}
          {candidate}
          {isOpen}
          ontoggle={() => (toggled = { tool: candidate.tool, isOpen: !isOpen })}
        />
      {/snippet}
    </Virtualizer>
    {#if shown.length === 0}<p class="hint">No tool matches. Try fewer words.</p>{/if}
  </div>
</section>

<style>
  section {
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  .head,
  label {
    display: flex;
    align-items: center;
    gap: 0.5rem 0.625rem;
  }

  .head {
    flex-wrap: wrap;
    padding: 0.5rem 0.75rem;
    border-bottom: 1px solid var(--line);
  }

  label {
    flex: 100 1 14rem;
    font-weight: 500;
  }

  label input {
    flex: none;
  }

  .search {
    flex: 1 1 11rem;
    width: auto;
  }

  .list {
    overflow: auto;
    overflow-anchor: none;
  }

  /* A fixed height, so that the dialog stays still while the search narrows the list. */
  .long {
    height: clamp(13.5rem, 100dvh - 28rem, 28.5rem);
  }

  p {
    padding: 1rem 0.75rem;
  }
</style>
