<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, text, children }: { title: string; text?: string; children?: Snippet } = $props();
</script>

<div class="empty">
  <p class="title">{title}</p>
  {#if text}<p class="text">{text}</p>{/if}
  {#if children}<div class="actions">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: grid;
    flex: 1;
    place-content: center;
    justify-items: center;
    gap: 0.25rem;
    height: 100%;
    padding: 1.5rem var(--gutter);
    text-align: center;
    overflow-wrap: anywhere;
  }

  .title {
    font-weight: 600;
  }

  .text {
    max-width: 26rem;
    color: var(--text-muted);
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0.5rem;
    margin-top: 0.75rem;
  }
</style>
