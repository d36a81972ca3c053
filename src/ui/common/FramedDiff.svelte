<script lang="ts">
  import Diff from './Diff.svelte';

  interface Props {
    label: string;
    /** Headings for the two sides. */
    sides?: [string, string];
    /** Left out for something new, which then takes the whole width. */
    before?: string;
    after: string;
  }

  const { label, sides, before, after }: Props = $props();
</script>

<div class={['frame', { new: before === undefined }]} role="group" aria-label={label}>
  <div class="heads hint">
    {#each sides ?? [label] as side (side)}<span>{side}</span>{/each}
  </div>
  {#key `${before} ${after}`}<Diff before={before ?? ''} {after} />{/key}
</div>

<style>
  .frame {
    display: flex;
    flex-direction: column;
    max-height: 20rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    overflow: clip;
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

  .new :global(.cm-mergeViewEditor:first-child) {
    display: none;
  }

  .new :global(.cm-editor.cm-merge-b .cm-changedText) {
    background: none;
  }
</style>
