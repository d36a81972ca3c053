<script lang="ts">
  /** Laying out megabytes of text would freeze the page, so it is drawn `step` characters at a time. */
  const { text, step }: { text: string; step: number } = $props();
  let steps = $state(1);
  const hidden = $derived(text.length - steps * step);
</script>

{text.slice(0, steps * step)}{#if hidden > 0}<button onclick={() => (steps *= 2)}>
    … {hidden.toLocaleString('en-US')} more characters
  </button>{/if}

<style>
  button {
    color: var(--accent);
    font-family: var(--font);
    text-decoration: underline;
  }
</style>
