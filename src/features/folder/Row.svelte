<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    name: string;
    text?: string;
    /** Its buttons. */
    children?: Snippet;
    below?: Snippet;
  }

  const { name, text, children, below }: Props = $props();
</script>

<li aria-label={name}>
  <div class="line">
    <p>
      <code>{name}</code>{#if text}<span class="hint">{text}</span>{/if}
    </p>
    <div class="buttons">{@render children?.()}</div>
  </div>
  {@render below?.()}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
    padding: 0.5rem 0.75rem;

    &:not(:first-child) {
      border-top: 1px solid var(--line);
    }
  }

  .line,
  .buttons {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem;
  }

  p {
    display: grid;
    flex: 1 1 14rem;
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
</style>
