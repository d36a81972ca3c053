<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Trash from '@lucide/svelte/icons/trash-2';
  import X from '@lucide/svelte/icons/x';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';

  const app = getApp();
  const { library } = app.workspace;
  const shownIds = $derived(library.matches.map(({ id }) => id));
  const areAllSelected = $derived(shownIds.length > 0 && library.selectedIds.length === shownIds.length);
</script>

<div class="bar">
  <input
    {@attach (input) => input.focus()}
    type="checkbox"
    aria-label="Select all shown"
    indeterminate={!areAllSelected && library.selectedIds.length > 0}
    bind:checked={() => areAllSelected, (checked) => library.setChecked(shownIds, checked)}
  />
  <span class="hint truncate" role="status">
    {library.selectedIds.length.toLocaleString('en-US')} selected
  </span>
  <CommandButton command={app.commands.exportSelected} icon={Download} class="quiet icon" />
  <CommandButton command={app.commands.deleteSelected} icon={Trash} class="quiet icon" />
  <button
    class="button quiet icon"
    aria-label="Stop selecting"
    title="Stop selecting"
    onclick={() => library.stopSelecting()}
  >
    <X size={15} />
  </button>
</div>

<style>
  .bar {
    display: flex;
    align-items: center;
    margin: 0 0.5rem 0.25rem;
    padding-left: 0.5rem;
    border-bottom: 1px solid var(--line);
  }

  span {
    flex: 1;
    margin-left: 0.5rem;
  }
</style>
