<script lang="ts">
  import FolderSync from '@lucide/svelte/icons/folder-sync';
  import { canLinkFolders, pickFolder, planLink, type LinkPlan } from '../../app/folder/linking.ts';
  import { manualHref } from '../../app/router.svelte.ts';
  import { Task } from '../../app/task.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Section from '../../ui/common/Section.svelte';
  import { downloadZip } from './download-zip.ts';
  import LinkDialog from './LinkDialog.svelte';

  const { workspace } = getApp();
  const planning = new Task<LinkPlan | undefined, string>();
  const obstacle = $derived.by(() => {
    if (!canLinkFolders())
      return 'This browser cannot link a folder. Chrome and Edge can, on a computer and over HTTPS. The zip holds the same files, and Import reads it back.';
    return workspace.health.isInMemory
      ? "Linking needs the browser's storage, which is not available."
      : undefined;
  });

  function choose(): Promise<void> {
    return planning.restart(async (_signal, report) => {
      const handle = await pickFolder();
      if (handle) report(handle.name);
      return handle && planLink(workspace, handle);
    });
  }
</script>

<Section
  title="Linked folder"
  hint="Keep this project as ordinary files, for git, your own editor and coding agents."
>
  <div class="card stack">
    <p>
      {obstacle ??
        'Edits go both ways. Choose an empty folder, or one that holds a project, such as a git clone. You will see what happens before anything changes.'}
      <a href={manualHref('folder')}>How a linked folder works</a>
    </p>
    <div class="controls">
      {#if !obstacle}
        <button class="button primary" onclick={choose}><FolderSync size={15} />Link a folder…</button>
      {/if}
      <button
        class={['button', { primary: obstacle }]}
        onclick={() => workspace.attempt('make the zip', () => downloadZip(workspace))}
      >
        Download as a zip
      </button>
    </div>
    {#if planning.isRunning && planning.progress !== undefined}
      <p class="hint after-a-moment" role="status">
        Reading {planning.progress}…
        <button class="button small" onclick={() => planning.clear()}>Stop</button>
      </p>
    {/if}
    {#if planning.error}<Banner tone="danger" text="That folder cannot be linked. {planning.error}" />{/if}
  </div>
</Section>
{#if planning.value}<LinkDialog plan={planning.value} onclose={() => planning.clear()} />{/if}
