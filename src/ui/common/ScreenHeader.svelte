<script lang="ts">
  import type { Snippet } from 'svelte';

  /** The children are the screen's own buttons. */
  const { title, detail, children }: { title: string; detail?: string; children?: Snippet } = $props();
</script>

<div class="header">
  <div class="title">
    <h2 class="truncate">{title}</h2>
    {#if detail}<p class="hint truncate">{detail}</p>{/if}
  </div>
  {@render children?.()}
</div>

<style>
  .header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.5rem;
    height: var(--bar-height);
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  .title {
    flex: 1;
    min-width: 0;
    line-height: 1.25;
  }

  h2 {
    font-size: 1rem;
  }
</style>
