<script lang="ts">
  import { folderOf } from '../../app/folder/linked-folder.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import ImportedSection from './ImportedSection.svelte';
  import IssueList from './IssueList.svelte';
  import KeptSection from './KeptSection.svelte';
  import LinkStatus from './LinkStatus.svelte';
  import NoLink from './NoLink.svelte';
  import OtherFiles from './OtherFiles.svelte';

  const folder = folderOf(getApp().workspace);
</script>

<div class="sheet">
  {#if folder.link}
    <LinkStatus {folder} name={folder.link.handle.name} />
    {#if !folder.pause}<IssueList {folder} /><ImportedSection {folder} />{/if}
  {:else if folder.isLoaded}
    <NoLink />
  {/if}
  <KeptSection store={folder.store} />
  {#if folder.report && !folder.pause}<OtherFiles {folder} paths={folder.report.others} />{/if}
</div>
