<script lang="ts">
  import LoadFailure from './LoadFailure.svelte';

  /** In less, two columns of code would wrap at almost every word. */
  const TWO_COLUMNS_FROM_PX = 480;

  interface Props {
    before: string;
    after: string;
    /** Headings for the two texts. */
    sides?: [string, string];
  }

  const { before, after, sides }: Props = $props();
  let width = $state(0);
  const isNarrow = $derived(width < TWO_COLUMNS_FROM_PX);
</script>

<div class={['diff', { narrow: isNarrow }]} bind:offsetWidth={width}>
  {#if sides}
    <div class="heads hint">
      <span class="before">{sides[0]}</span>
      <span class="after">{sides[1]}</span>
    </div>
  {/if}
  {#await import('./diff-view.ts') then { showInOneColumn, showSideBySide }}
    {const show = $derived(isNarrow ? showInOneColumn : showSideBySide)}
    <div class="view" {@attach (parent) => show(parent, before, after)}></div>
  {:catch}
    <LoadFailure what="The comparison" />
  {/await}
</div>

<style>
  .diff {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .view {
    flex: 1;
    overflow: auto;
  }

  .heads {
    display: flex;
    border-bottom: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  span {
    flex: 1;
    padding: 0.25rem 0.75rem;
  }

  /* With no columns to head, they are a key to the colours. */
  .narrow .before {
    background: var(--danger-soft);
    color: var(--danger);
  }

  .narrow .after {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
