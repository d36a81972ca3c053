<script lang="ts">
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import LoadFailure from '../../ui/common/LoadFailure.svelte';

  const { tool }: { tool: OpenTool } = $props();
</script>

{#await import('./TestsTab.svelte') then { default: TestsTab }}
  <TestsTab {tool} />
{:catch}
  <LoadFailure what="The tests" />
{/await}
