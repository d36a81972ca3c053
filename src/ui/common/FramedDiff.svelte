<script lang="ts">
  import Diff from './Diff.svelte';

  interface Props {
    label: string;
    /** Headings for the two texts. Something new has only the label. */
    sides?: [string, string];
    /** Left out for something new, which then takes the whole width. */
    before?: string;
    after: string;
  }

  const { label, sides, before, after }: Props = $props();
</script>

<div class={['frame', { new: before === undefined }]} role="group" aria-label={label}>
  {#if !sides}<p class="hint">{label}</p>{/if}
  <Diff before={before ?? ''} {after} {sides} />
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

  p {
    padding: 0.25rem 0.75rem;
    border-bottom: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  .new :global(:is(.cm-mergeViewEditor:first-child, .cm-deletedChunk)) {
    display: none;
  }

  .new :global(.cm-editor.cm-merge-b .cm-changedText) {
    background: none;
  }
</style>
