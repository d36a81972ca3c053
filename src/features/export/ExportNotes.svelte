<script lang="ts">
  import type { ExportNote } from '../../formats/writable.ts';
  import NoteIcon from './NoteIcon.svelte';

  /** The worst first. */
  const KINDS = { refusal: 'Refused', loss: 'Loss', change: 'Note' } as const;
  const STEP = 100;

  const { notes, namesTools }: { notes: ExportNote[]; namesTools: boolean } = $props();
  const sorted = $derived(Object.keys(KINDS).flatMap((kind) => notes.filter((note) => note.kind === kind)));
  let shown = $state(STEP);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls, so the keyboard must reach it.) -->
<ul aria-label="What to know about this export" tabindex="0">
  {#each sorted.slice(0, shown) as note (note)}
    <li>
      <NoteIcon kind={note.kind} />
      <p>
        <span class="visually-hidden">{KINDS[note.kind]}:</span>
        {#if namesTools && note.tool}<code>{note.tool}</code>:{/if}
        {note.text}
      </p>
    </li>
  {/each}
  {#if sorted.length > shown}
    <li>
      <button class="button small" onclick={() => (shown *= 2)}>
        Show more of the other {(sorted.length - shown).toLocaleString('en-US')}
      </button>
    </li>
  {/if}
</ul>

<style>
  ul {
    position: relative;
    display: grid;
    flex: none;
    gap: 0.25rem;
    /* Part of a line shows, as a sign that there are more. */
    max-height: 12.1rem;
    padding: 0.5rem 0.625rem;
    overflow: auto;
    border-radius: var(--radius);
    background: var(--surface-sunken);
    font-size: var(--text-code);
  }

  li {
    display: flex;
    gap: 0.5rem;
    overflow-wrap: anywhere;
  }

  li > :global(svg) {
    margin-top: 0.15rem;
  }

  code {
    font-weight: 600;
  }

  /* The dialog scrolls, and a second box that does would hide a loss. */
  @media (width < 800px) {
    ul {
      max-height: none;
    }
  }
</style>
