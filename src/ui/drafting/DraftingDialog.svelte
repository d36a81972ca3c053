<script lang="ts">
  import type { OpenTool } from '../../workspace/open-tool.svelte.ts';
  import { getApp } from '../context.ts';

  /** With a tool, for its description; without, for a new one. */
  const { tool }: { tool?: OpenTool } = $props();
  const { workspace } = getApp();

  function giveUp(): undefined {
    workspace.dialog = undefined;
    workspace.notices.warn('The dialog could not be loaded. Check the connection, then reload the page.');
  }
</script>

<!-- The link to the Models screen leads away from under the dialog. -->
<svelte:window onhashchange={() => (workspace.dialog = undefined)} />

{#if tool}
  {#await import('./DescriptionDialog.svelte').catch(giveUp) then loaded}
    {#if loaded}<loaded.default {tool} />{/if}
  {/await}
{:else}
  {#await import('./NewToolDialog.svelte').catch(giveUp) then loaded}
    {#if loaded}<loaded.default />{/if}
  {/await}
{/if}
