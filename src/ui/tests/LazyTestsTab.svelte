<script lang="ts">
  import type { OpenTool } from '../../workspace/open-tool.svelte.ts';
  import LoadFailure from '../common/LoadFailure.svelte';

  const { tool }: { tool: OpenTool } = $props();
</script>

{#await import('./TestsTab.svelte') then { default: TestsTab }}
  <TestsTab {tool} />
{:catch}
  <LoadFailure what="The tests" />
{/await}
