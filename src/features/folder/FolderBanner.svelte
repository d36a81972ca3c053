<!-- On every screen of a linked project. Loading it starts the sync. -->
<script lang="ts" module>
  import { folderOf } from '../../app/folder/linked-folder.svelte.ts';

  export { folderOf };
</script>

<script lang="ts">
  import { needsAttention } from '../../app/folder/issues.ts';
  import { screenHref } from '../../app/router.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';

  const { workspace } = getApp();
  const { workbench } = workspace;
  const folder = folderOf(workspace);
  const href = screenHref('project', 'folder');
  const isOnTab = $derived(workbench.screen === 'project' && workbench.itemId === 'folder');
  const [first, ...others] = $derived(folder.issues.filter(needsAttention));
</script>

{#if folder.link && folder.pause}
  <Banner
    tone="warning"
    text="{folder.link.handle.name} is not being synced. {folder.pause} Your edits are saved in this browser."
  >
    {#if folder.needsPermission}
      <button
        class="button small"
        onclick={() => workspace.attempt('open the folder', () => folder.renewPermission())}
      >
        Allow access
      </button>
    {:else if !isOnTab}
      <a {href}>Review the folder</a>
    {/if}
  </Banner>
{:else if first && !isOnTab}
  {const subject = $derived(
    others.length > 0 ? `${first.place} and ${others.length} more are` : `${first.place} is`,
  )}
  <Banner
    tone="warning"
    text="{subject} not synced with the folder. {others.length > 0 ? '' : first.text.split('\n')[0]}"
  >
    <a {href}>Review the folder</a>
  </Banner>
{/if}
