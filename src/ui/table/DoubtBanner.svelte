<script lang="ts">
  import type { TypedTable } from '../../tool/table/arguments.ts';
  import { CONVENTIONS, type Way } from '../../tool/table/conventions.ts';
  import { quoted } from '../../tool/table/types.ts';
  import Banner from '../common/Banner.svelte';

  const { doubt, onchoose }: { doubt: TypedTable['doubts'][number]; onchoose: (way: Way) => void } = $props();
  const { convention, place, text, readings } = $derived(doubt);
</script>

<Banner tone="warning" text="{place}: is {quoted(text)} {Object.values(readings).join(' or ')}?">
  {#each Object.entries(CONVENTIONS[convention].ways) as [way, label] (way)}
    <button class="button small" onclick={() => onchoose(way as Way)}>{label}</button>
  {/each}
</Banner>
