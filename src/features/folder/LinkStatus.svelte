<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import { needsAttention } from '../../app/folder/issues.ts';
  import type { LinkedFolder } from '../../app/folder/linked-folder.svelte.ts';
  import { countOf, listOf } from '../../app/notices.svelte.ts';
  import { manualHref } from '../../app/router.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import Section from '../../ui/common/Section.svelte';

  const { folder, name }: { folder: LinkedFolder; name: string } = $props();
  const { workspace } = getApp();

  const [tone, status] = $derived.by(() => {
    if (folder.pause) return ['caution', 'Paused'];
    if (!folder.report) return ['', 'Syncing…'];
    if (folder.issues.some(needsAttention)) return ['caution', 'Needs attention'];
    return folder.issues.length > 0 ? ['', 'Partly synced'] : ['good', 'Synced'];
  });
  const held = $derived(
    ['tool', 'file', 'suite', 'procedure'].flatMap((kind) => {
      const count = folder.report?.items.filter((item) => item.kind === kind && !item.problem).length;
      return count ? countOf(count, kind) : [];
    }),
  );

  function askToUnlink(): void {
    const text = 'The project and the folder both stay as they are, and no longer follow each other.';
    workspace.confirm(`Unlink ${name}?`, text, () => folder.unlink());
  }
</script>

<Section title="Linked folder" hint="Edits go both ways while this project is open in a tab.">
  <div class="card stack">
    <div class="controls">
      <p class="name">
        <Folder size={16} /><strong>{name}</strong><span class="pill {tone}" role="status">{status}</span>
      </p>
      <button class="button" onclick={() => folder.sync()}>Sync now</button>
      <button class="button" onclick={askToUnlink}>Unlink…</button>
    </div>
    <p class="hint">
      {#if folder.pause}
        Nothing changes on either side until this is resolved. To start again in this folder or another,
        unlink it first.
      {:else if held.length > 0}
        It holds {listOf(held)}.
      {/if}
      <a href={manualHref('folder')}>How a linked folder works</a>
    </p>
    {#if folder.report?.lacksDeclarations && !folder.pause}
      <div class="controls">
        <p>
          With type declarations, <code>tsc</code> and your editor know <code>env</code>, <code>memory</code> and
          the inputs.
        </p>
        <button class="button" onclick={() => folder.writeDeclarations()}>Write type declarations</button>
      </div>
    {/if}
  </div>
</Section>

<style>
  .controls {
    align-items: center;
    gap: 0.375rem 0.5rem;

    & p {
      flex: 1 1 14rem;
    }
  }

  .name {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    overflow-wrap: anywhere;
  }
</style>
