<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import ShowMore from '../../ui/common/ShowMore.svelte';

  const { items, keyOf, row }: { items: Item[]; keyOf: (item: Item) => string; row: Snippet<[Item]> } =
    $props();
  let shown = $state(20);
</script>

<ul class="card">
  {#each items.slice(0, shown) as item (keyOf(item))}{@render row(item)}{/each}
</ul>
<ShowMore bind:shown total={items.length} />

<style>
  ul.card {
    margin: 0;
    padding: 0;
    list-style: none;
  }
</style>
