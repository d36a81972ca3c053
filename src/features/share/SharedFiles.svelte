<script lang="ts">
  import { languageOfFile, sizeOfFile } from '../../tool/files.ts';
  import type { Files } from '../../tool/types.ts';
  import Editor from '../../ui/common/editor/Editor.svelte';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import { formatBytes } from '../../ui/common/format.ts';

  const { files }: { files: Files } = $props();
  let path = $derived(Object.keys(files)[0] ?? '');
  const content = $derived(files[path] ?? '');
</script>

<select class="input code" aria-label="File" bind:value={path}>
  {#each Object.keys(files) as each (each)}<option value={each}>{each}</option>{/each}
</select>
{#key path}
  {#if typeof content === 'string'}
    <Editor
      label="Contents of {path}"
      documentId="shared:{path}"
      language={languageOfFile(path) ?? 'text'}
      value={content}
      isReadOnly
      onchange={() => undefined}
    />
  {:else}
    <EmptyState title="A binary file of {formatBytes(sizeOfFile(content))}" />
  {/if}
{/key}

<style>
  select {
    flex: none;
    width: auto;
    margin: 0.5rem var(--gutter);
  }
</style>
