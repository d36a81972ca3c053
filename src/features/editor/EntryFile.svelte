<script lang="ts">
  import FileCode from '@lucide/svelte/icons/file-code';
  import { editFile } from '../../app/files/edit-file.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { fileHref, toolHref } from '../../app/router.svelte.ts';
  import { lineOfEntry, shownCode, type FileEntry } from '../../tool/entry.ts';
  import { getApp } from '../../ui/common/context.ts';
  import SourceEditor from '../../ui/common/editor/SourceEditor.svelte';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import { followEditsOfFiles } from '../../ui/common/follow-edits.svelte.ts';

  const { tool, entry }: { tool: OpenTool; entry: FileEntry } = $props();
  const { workspace } = getApp();
  const { saved, codeError } = $derived(tool);
  const { path, name } = $derived(entry);
  const code = $derived(shownCode(saved.tool));
  const settingsHref = $derived(toolHref(saved.id, 'settings'));

  let isAdding = $state(false);

  followEditsOfFiles(workspace, () => code);

  async function addOthers(): Promise<void> {
    isAdding = true;
    await workspace.attempt('add the tools', async () => {
      await tool.followCode();
      await (await import('./other-tools.ts')).addOtherTools(workspace, tool);
    });
    isAdding = false;
  }
</script>

{#if code !== undefined}
  <p class="place hint">
    <FileCode size={14} />
    <span>
      <code>{name}</code> in <a href={fileHref(path)}>{path}</a>. Edits apply to all its tools.
    </span>
    {#if tool.review.findings?.followsCode}
      <button class="button quiet small" disabled={isAdding} onclick={addOthers}>Add its other tools</button>
    {/if}
  </p>
  {#key path}
    <SourceEditor
      tool={saved.tool}
      {path}
      owner={tool}
      label="Code"
      documentId="{saved.id}:{path}"
      value={code}
      startLine={lineOfEntry(saved.tool)}
      problem={(codeError?.file ?? path) === path ? codeError : undefined}
      isReadOnly={saved.status === 'archived'}
      onchange={(text) => editFile(workspace, path, text)}
      bind:lineToShow={tool.lineToShow}
    />
  {/key}
{:else if saved.withheldFiles.includes(path)}
  <EmptyState
    title="This tool may not use {path} yet"
    text="Its code is in that file. Allow it under Files, in the tool's settings."
  >
    <a class="button" href={settingsHref}>Open the settings</a>
  </EmptyState>
{:else}
  <EmptyState
    title="The project has no file {path}"
    text="This tool's code was in that file. Add it on the Files screen, or change the entry in the tool's settings."
  >
    <a class="button" href={settingsHref}>Open the settings</a>
  </EmptyState>
{/if}

<style>
  .place {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    padding: 0.375rem var(--gutter);
    border-bottom: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  span {
    flex: 1;
    overflow-wrap: anywhere;
  }

  button,
  .place > :global(svg) {
    flex: none;
  }

  code {
    font-size: inherit;
  }
</style>
