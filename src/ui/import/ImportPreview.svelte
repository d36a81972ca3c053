<script lang="ts">
  import { VList } from 'virtua/svelte';
  import type { Candidate, Importer } from '../../workspace/importer.svelte.ts';
  import { countOf } from '../../workspace/notices.svelte.ts';
  import LanguageBadge from '../common/LanguageBadge.svelte';

  const ROW_REM = 3;
  const VISIBLE_ROWS = 5.5;
  const CHOICES: Record<Candidate['onClash'], string> = {
    'keep-both': 'Keep both',
    replace: 'Replace',
    skip: 'Skip',
  };
  const CLASHES = { library: 'You have a tool of this name.', import: 'This name is in the import twice.' };

  const { importer }: { importer: Importer } = $props();
  const clashing = $derived(importer.candidates.filter(({ clash }) => clash === 'library'));
  const commonChoice = $derived(
    clashing.every(({ onClash }) => onClash === clashing[0]?.onClash) ? clashing[0]?.onClash : undefined,
  );
</script>

{#snippet choice(label: string, value: Candidate['onClash'] | undefined, only?: Candidate)}
  <select
    class="input"
    aria-label={label}
    bind:value={() => value, (chosen) => chosen && importer.choose(chosen, only)}
  >
    {#if value === undefined}<option value={undefined}>Mixed</option>{/if}
    {#each Object.entries(CHOICES) as [option, text] (option)}<option value={option}>{text}</option>{/each}
  </select>
{/snippet}

<section aria-label="Preview">
  <div class="row head">
    <p class="text">
      {countOf(importer.candidates.length, 'tool')} found{clashing.length > 0
        ? `, ${clashing.length.toLocaleString('en-US')} with a name in use`
        : ''}
    </p>
    {#if clashing.length > 1}{@render choice('For every name in use', commonChoice)}{/if}
  </div>
  <VList
    data={importer.candidates}
    tabindex={0}
    style="height: {Math.min(importer.candidates.length, VISIBLE_ROWS) * ROW_REM}rem"
  >
    {#snippet children(candidate)}
      {const { tool, clash, onClash } = $derived(candidate)}
      <div class="row" style:height="{ROW_REM}rem">
        <LanguageBadge language={tool.language} />
        <span class="text">
          <span class="code truncate">{tool.name}</span>
          <span class={['hint truncate', { clash }]}>
            {clash ? CLASHES[clash] : tool.description || 'No description'}
          </span>
        </span>
        {#if clash}{@render choice(`What to do with ${tool.name}`, onClash, candidate)}{/if}
      </div>
    {/snippet}
  </VList>
</section>

<style>
  section {
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  .row {
    display: flex;
    align-items: center;
    gap: 0.625rem;
    padding: 0 0.75rem;
  }

  .head {
    padding-block: 0.5rem;
    border-bottom: 1px solid var(--line);
    font-weight: 500;
  }

  .text {
    display: grid;
    flex: 1;
    min-width: 0;
  }

  .clash {
    color: var(--warning);
  }

  select {
    width: auto;
  }
</style>
