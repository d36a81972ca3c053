<script lang="ts">
  /** The button under a list that would freeze the page if it were drawn whole. */
  let { shown = $bindable(), total }: { shown: number; total: number } = $props();

  const STEP = 100;
</script>

{#if total > shown}
  <button type="button" class="button small" data-repeats onclick={() => (shown += STEP)}>
    Show {Math.min(STEP, total - shown)} more of {(total - shown).toLocaleString('en-US')}
  </button>
{/if}
