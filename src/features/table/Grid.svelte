<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    height?: string;
    /** Another page starts at its top. */
    page?: number;
    children: Snippet;
  }

  const { label, height, page, children }: Props = $props();

  function rewind(grid: HTMLElement): void {
    if (page !== undefined) grid.scrollTop = 0;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (It must scroll by keyboard.) -->
<div role="group" aria-label={label} tabindex="0" style:height {@attach rewind}>
  <table>{@render children()}</table>
</div>

<style>
  div {
    position: relative;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  table {
    min-width: 100%;
    border-spacing: 0;
    font-size: var(--text-code);
  }

  table :global(:is(th, td)) {
    max-width: 18rem;
    padding: 0.25rem 0.625rem;
    overflow: hidden;
    border-bottom: 1px solid var(--line);
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  table :global(:is(th, td):first-child) {
    width: 4rem;
  }

  table :global(th) {
    position: sticky;
    top: 0;
    background: var(--surface-sunken);
    font-weight: 500;
  }

  table :global(td.problem) {
    min-width: 16rem;
    max-width: none;
    white-space: pre-wrap;
  }
</style>
