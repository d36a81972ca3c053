<script lang="ts">
  import { shownText } from '../../app/folder/items.ts';
  import { restore } from '../../app/folder/restore.ts';
  import { countOf } from '../../app/notices.svelte.ts';
  import { Task } from '../../app/task.svelte.ts';
  import type { FolderStore, Kept } from '../../storage/folder-link.ts';
  import { getApp } from '../../ui/common/context.ts';
  import { formatTime } from '../../ui/common/format.ts';
  import FramedDiff from '../../ui/common/FramedDiff.svelte';
  import Section from '../../ui/common/Section.svelte';
  import Row from './Row.svelte';
  import Rows from './Rows.svelte';

  const REASONS: Record<Kept['reason'], string> = {
    removed: 'Removed from the folder',
    replaced: 'Replaced by an edit in the folder',
    deleted: 'Deleted in the page',
    'page-side': "The page's version, which you replaced",
    'folder-side': "The folder's version, which you replaced",
  };

  const { store }: { store: FolderStore } = $props();
  const { workspace } = getApp();
  const restoring = new Task();
  let items = $state.raw<Kept[]>([]);
  let shownKey = $state<string>();

  const load = async (): Promise<unknown> => (items = await store.kept());
  $effect(() => workspace.watch('facts', 'read what was removed', load));

  function putBack(kept: Kept): Promise<void> {
    return workspace.attempt(`restore ${kept.name}`, () =>
      restoring.run(async () => {
        workspace.notices.tell(`Restored ${await restore(workspace, kept)}.`);
        await load();
      }),
    );
  }

  function askToDelete(): void {
    const chosen = items;
    const text =
      'They can then no longer be restored here. Tools that were removed stay among the archived ones.';
    workspace.confirm(`Delete ${countOf(chosen.length, 'kept version')}?`, text, () => store.discard(chosen));
  }
</script>

{#if items.length > 0}
  <Section
    title="Removed and replaced"
    hint="What syncing took away. A tool's replaced drafts are on its History tab."
  >
    <Rows {items} keyOf={({ key }) => key}>
      {#snippet row(kept)}
        {const isShown = $derived(shownKey === kept.key)}
        <Row name={kept.name} text="{REASONS[kept.reason]}, {formatTime(kept.time)}">
          <button
            class="button quiet small"
            aria-expanded={isShown}
            onclick={() => (shownKey = isShown ? undefined : kept.key)}
          >
            View
          </button>
          <button class="button small" onclick={() => putBack(kept)}>Restore</button>
          {#snippet below()}
            {#if isShown}<FramedDiff label="The kept version of {kept.name}" after={shownText(kept)} />{/if}
          {/snippet}
        </Row>
      {/snippet}
    </Rows>
    <button class="button small" onclick={askToDelete}>Delete all…</button>
  </Section>
{/if}
