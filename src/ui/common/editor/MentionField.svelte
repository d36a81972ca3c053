<script lang="ts">
  import { untrack } from 'svelte';
  import { getApp } from '../context.ts';
  import { MentionEditor, type MentionOptions } from './mention-editor.ts';

  const { allowsDrafts = false, ...options }: MentionOptions & { allowsDrafts?: boolean } = $props();
  const { library } = getApp().workspace;
  let editor = $state.raw<MentionEditor>();

  function attach(parent: HTMLElement): () => void {
    const created = untrack(() => new MentionEditor(parent, { ...options }));
    editor = created;
    return () => created.destroy();
  }

  export function focus(): void {
    editor?.focus();
  }

  $effect(() => editor?.setText(options.value));
  $effect(() => editor?.setTools(library, library.all, allowsDrafts));
</script>

<div class="field" {@attach attach}></div>

<style>
  .field {
    min-width: 0;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface);

    &:focus-within {
      outline: 2px solid var(--accent);
      outline-offset: -1px;
    }
  }

  .field :global {
    .cm-editor .cm-scroller {
      max-height: var(--field-most, none);
      font: var(--text-size) / 1.55 var(--font);

      @media (pointer: coarse) {
        font-size: 1rem;
      }
    }

    .cm-editor .cm-content {
      min-height: var(--field-least, 0);
      padding: 0.5rem 0.25rem;
    }

    .cm-editor .cm-placeholder {
      color: var(--text-muted);
    }

    .cm-editor .cm-completionDetail {
      font-family: var(--font);
    }

    .mention {
      padding: 0.1rem 0.15rem;
      border-radius: 4px;
      background: var(--accent-soft);
      color: var(--accent);
    }

    .flagged {
      background: var(--warning-soft);
      color: var(--warning);
      text-decoration: underline wavy;
    }
  }
</style>
