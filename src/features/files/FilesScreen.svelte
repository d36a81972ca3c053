<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Upload from '@lucide/svelte/icons/upload';
  import { countOf } from '../../app/notices.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import FileButton from '../../ui/common/FileButton.svelte';
  import Splitter from '../../ui/common/panes/Splitter.svelte';
  import ScreenHeader from '../../ui/common/ScreenHeader.svelte';
  import { upload } from './file-actions.ts';
  import FilePane from './FilePane.svelte';
  import FileTree from './FileTree.svelte';
  import PathDialog from './PathDialog.svelte';

  const { workspace } = getApp();
  const { files, workbench, queue } = workspace;
  const count = $derived(files.view.records.length);
  const routed = $derived(decoded(workbench.itemId));
  const isFolder = $derived(files.view.set.index.under(routed ?? '').length > 0);
  const openPath = $derived(isFolder || files.view.find(routed ?? '') ? routed : undefined);
  const folder = $derived((isFolder && routed) || '');
  const saveState = $derived([...queue.unsaved].some(({ table }) => table === 'files') ? 'Saving…' : 'Saved');
  let asking = $state.raw<{ from?: string; start: string }>();

  function decoded(text: string | undefined): string | undefined {
    try {
      return text && decodeURIComponent(text);
    } catch {
      return text;
    }
  }

  const askForNew = (): void => void (asking = { start: folder && `${folder}/` });
  const add = (picked: File[]): Promise<void> =>
    workspace.attempt('upload the files', () => upload(workspace, picked, folder));

  /** The window would take a dropped file for an import, and the editor for text. */
  function takeDrop(event: DragEvent): void {
    const dropped = [...(event.dataTransfer?.files ?? [])];
    if (dropped.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    void add(dropped);
  }
</script>

<div class="screen" role="presentation" data-takes-files ondropcapture={takeDrop}>
  <ScreenHeader title="Files" detail={count > 0 ? `${countOf(count, 'file')} · ${saveState}` : undefined}>
    <button class="button" onclick={askForNew}><Plus size={15} />New file</button>
    <FileButton multiple onpick={add}><Upload size={15} />Upload</FileButton>
    <span class="if-wide"><FileButton isFolder onpick={add}>Upload a folder</FileButton></span>
  </ScreenHeader>
  {#if count === 0}
    <EmptyState
      title="No files yet"
      text="Put code that several tools share, and data that they read, in files. Create one, or drop some here."
    >
      <button class="button primary" onclick={askForNew}>Create a file</button>
    </EmptyState>
  {:else}
    <div class="panes">
      <div class="tree" id="files-pane"><FileTree {openPath} /><Splitter pane="files" /></div>
      {#if openPath !== undefined}
        {#key openPath}
          <FilePane path={openPath} onrename={() => (asking = { from: openPath, start: openPath })} />
        {/key}
      {:else if routed !== undefined}
        <EmptyState
          title="There is no file {routed}"
          text="It has been renamed or deleted. Choose another."
        />
      {:else}
        <EmptyState
          title="Choose a file"
          text="Tools import modules by their paths, and read data with node:fs or open."
        />
      {/if}
    </div>
  {/if}
</div>
{#if asking}<PathDialog {...asking} onclose={() => (asking = undefined)} />{/if}

<style>
  .screen {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .panes {
    display: grid;
    flex: 1;
    grid-template:
      minmax(0, 1fr) / clamp(9rem, var(--files-size, clamp(11rem, 20vw, 18rem)), 100% - 24rem)
      minmax(0, 1fr);
    min-height: 0;
  }

  .tree {
    position: relative;
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 0;
    border-right: 1px solid var(--line);
  }

  @media (width < 800px) {
    .panes {
      grid-template: fit-content(30%) minmax(0, 1fr) / minmax(0, 1fr);
    }

    .tree {
      border-right: 0;
      border-bottom: 1px solid var(--line);
    }

    .if-wide {
      display: none;
    }
  }
</style>
