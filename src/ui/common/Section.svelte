<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, hint, children }: { title: string; hint?: string; children: Snippet } = $props();
</script>

<section class="stack" aria-label={title}>
  <div>
    <h2>{title}</h2>
    {#if hint}<p class="hint">{hint}</p>{/if}
  </div>
  {@render children()}
</section>
