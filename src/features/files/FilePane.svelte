<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { untrack } from 'svelte';
  import { download } from '../../app/download.ts';
  import { editFile } from '../../app/files/edit-file.ts';
  import { countOf } from '../../app/notices.svelte.ts';
  import { toolHref } from '../../app/router.svelte.ts';
  import { baseNameOf } from '../../schema/paths.ts';
  import { bytesOfFile, languageOfFile, sizeOfFile } from '../../tool/files.ts';
  import { MAX_SOURCE_BYTES } from '../../tool/limits.ts';
  import { getApp } from '../../ui/common/context.ts';
  import Editor from '../../ui/common/editor/Editor.svelte';
  import SourceEditor from '../../ui/common/editor/SourceEditor.svelte';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import { followEditsOfFiles } from '../../ui/common/follow-edits.svelte.ts';
  import { formatBytes } from '../../ui/common/format.ts';
  import { askToDeleteFiles, usersOf, type User } from './file-actions.ts';

  const MAX_USERS_SHOWN = 12;

  /** `path` is a file's or a folder's. */
  const { path, onrename }: { path: string; onrename: () => void } = $props();
  const { workspace } = getApp();
  const { files, workbench } = workspace;
  const content = $derived(files.view.find(path)?.content);
  const paths = $derived(content === undefined ? files.view.set.index.under(path) : [path]);
  const language = $derived(languageOfFile(path));
  const text = $derived(
    typeof content === 'string' && content.length <= MAX_SOURCE_BYTES ? content : undefined,
  );
  let users = $state.raw<User[]>();

  const findUsers = async (): Promise<unknown> => (users = await usersOf(workspace, paths));
  $effect(() => untrack(() => workspace.watch('tools', 'find the tools that use it', findUsers)));

  /** The module with what it imports, and with the variables, stores and packages of a tool that uses it. */
  const asTool = $derived.by(() => {
    const { set } = files.view;
    const user = users?.find(({ tool }) => tool.lock) ?? users?.[0];
    const tool = { formatVersion: 1 as const, name: '', inputSchema: {}, ...user?.tool, language };
    const used = set.usedBy({ language, source: '' }, [path]);
    return set.attach(tool, used);
  });

  followEditsOfFiles(workspace, () => text);
</script>

<section aria-label={content === undefined ? 'Folder' : 'File'}>
  <div class="header">
    <h3 class="code truncate">{path}</h3>
    {#if content !== undefined}
      <button
        class="button quiet icon"
        aria-label="Download"
        title="Download"
        onclick={() => download(new File([bytesOfFile(content)], baseNameOf(path)))}
      >
        <Download size={15} />
      </button>
    {/if}
    <button class="button" onclick={onrename}>Rename…</button>
    <button
      class="button"
      onclick={() => workspace.attempt('delete it', () => askToDeleteFiles(workspace, path))}
    >
      Delete…
    </button>
  </div>
  <p class="users hint">
    {#if users?.length === 0}
      No tool uses it yet. A tool gets a file by importing it or naming its path.
    {:else if users}
      Used by
      {#each users.slice(0, MAX_USERS_SHOWN) as { id, tool } (id)}<a class="code" href={toolHref(id)}>
          {tool.name}
        </a>{/each}
      {#if users.length > MAX_USERS_SHOWN}and {users.length - MAX_USERS_SHOWN} more{/if}
    {/if}
  </p>
  {#if content === undefined}
    <EmptyState
      title="A folder with {countOf(paths.length, 'file')}"
      text="New file and Upload add to this folder."
    />
  {:else if text === undefined}
    <EmptyState
      title="{typeof content === 'string' ? 'A long text' : 'A binary file'} of {formatBytes(
        sizeOfFile(content),
      )}"
      text="It cannot be edited here. To replace it, upload a file of the same name."
    />
  {:else if language}
    <SourceEditor
      tool={asTool}
      {path}
      label="Contents of {path}"
      documentId="file:{path}"
      value={text}
      onchange={(typed) => editFile(workspace, path, typed)}
      bind:lineToShow={workbench.fileLineToShow}
    />
  {:else}
    <Editor
      label="Contents of {path}"
      documentId="file:{path}"
      language={path.endsWith('.json') ? 'json' : 'text'}
      value={text}
      onchange={(typed) => editFile(workspace, path, typed)}
      bind:lineToShow={workbench.fileLineToShow}
    />
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }

  .header {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    padding: 0.5rem var(--gutter) 0;
  }

  h3 {
    flex: 1;
    margin: 0;
    font-size: var(--text-size);
  }

  .users {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 0.625rem;
    min-height: 2rem;
    padding: 0.25rem var(--gutter) 0.5rem;
    border-bottom: 1px solid var(--line);
  }
</style>
