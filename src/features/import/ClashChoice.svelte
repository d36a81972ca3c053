<script lang="ts">
  import type { Candidate } from './import-sources.ts';
  import type { Importer } from './importer.svelte.ts';

  const CHOICES: Record<Candidate['onClash'], string> = {
    'keep-both': 'Keep both',
    replace: 'Replace',
    skip: 'Skip',
  };

  const { label, importer, candidates }: { label: string; importer: Importer; candidates: Candidate[] } =
    $props();
  const first = $derived(candidates[0]?.onClash);
  const common = $derived(candidates.every(({ onClash }) => onClash === first) ? first : undefined);
</script>

<select
  class="input"
  aria-label={label}
  bind:value={() => common, (onClash) => onClash && importer.choose(candidates, { onClash })}
>
  {#if common === undefined}<option value={undefined}>Mixed</option>{/if}
  {#each Object.entries(CHOICES) as [option, text] (option)}<option value={option}>{text}</option>{/each}
</select>

<style>
  select {
    flex: none;
    width: auto;
  }
</style>
