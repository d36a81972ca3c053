<script lang="ts">
  import type { OpenTool } from '../../workspace/open-tool.svelte.ts';
  import EmptyState from '../common/EmptyState.svelte';

  const { tool }: { tool: OpenTool } = $props();
</script>

{#await import('./TestsTab.svelte') then { default: TestsTab }}
  <TestsTab {tool} />
{:catch}
  <EmptyState title="The tests could not be loaded" text="Check the connection, then reload the page." />
{/await}
