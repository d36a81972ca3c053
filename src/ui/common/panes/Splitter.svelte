<script lang="ts">
  import type { Pane } from './sizes.ts';

  /** It resizes the element with the id `<pane>-pane`, and lies on an edge of its positioned ancestor. */
  const { pane }: { pane: Pane } = $props();
</script>

<!-- The first paint has the sizes, and does not wait for the means to change them. -->
{#await import('./SplitterHandle.svelte') then { default: Handle }}<Handle {pane} />{:catch}{/await}
