<script lang="ts">
  import { countOf } from '../../workspace/notices.svelte.ts';
  import Dialog from '../common/Dialog.svelte';
  import { getApp } from '../context.ts';

  const { ids }: { ids: string[] } = $props();
  const { workspace } = getApp();
  const what = $derived(
    (ids.length === 1 && workspace.library.find(ids[0])?.name) || countOf(ids.length, 'tool'),
  );

  function confirm(): void {
    void workspace.attempt(`delete ${what}`, async () => {
      await workspace.delete(ids);
      // What had the focus has gone with the tool.
      document.querySelector<HTMLElement>('#tool-search')?.focus();
    });
    workspace.dialog = undefined;
  }
</script>

<Dialog title="Delete {what}?" width="26rem">
  <p>This cannot be undone. To keep a copy, export {ids.length === 1 ? 'it' : 'them'} first.</p>
  {#snippet actions()}
    <button class="button danger" onclick={confirm}>Delete</button>
  {/snippet}
</Dialog>
