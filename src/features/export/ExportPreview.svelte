<script lang="ts">
  import Editor from '../../ui/common/editor/Editor.svelte';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import { formatBytes } from '../../ui/common/format.ts';
  import type { Export } from './exporter.svelte.ts';

  const MAX_SHOWN = 200_000;

  const { file, text, preview }: Omit<Export, 'notes'> = $props();
  const content = $derived(text ?? preview);
</script>

<div class="preview">
  <p>
    <code class="truncate">{file.name}</code>
    <span class="hint">
      {formatBytes(file.size)}{(content?.length ?? 0) > MAX_SHOWN ? ', of which this is the start' : ''}
    </span>
  </p>
  {#if content === undefined}
    <EmptyState title="This file has no preview" text="Download it to see what it holds." />
  {:else}
    {#key file}
      <Editor
        label="Preview"
        documentId="export"
        language={text === undefined ? 'text' : 'json'}
        value={content.slice(0, MAX_SHOWN)}
        isReadOnly
        onchange={() => undefined}
      />
    {/key}
  {/if}
</div>

<style>
  .preview {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 14rem;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  p {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 0.75rem;
    padding: 0.375rem 0.625rem;
    border-bottom: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  .hint {
    flex: none;
  }
</style>
