<script lang="ts">
  import Table from '@lucide/svelte/icons/table';
  import type { OpenTool } from '../../workspace/open-tool.svelte.ts';
  import { getApp } from '../context.ts';

  const { tool }: { tool: OpenTool } = $props();
  const { workspace } = getApp();
  let TableDialog = $state.raw<typeof import('./TableDialog.svelte').default>();

  async function open(): Promise<void> {
    await tool.followCode();
    TableDialog = (await import('./TableDialog.svelte')).default;
  }
</script>

<button class="button quiet" onclick={() => workspace.attempt('open the table view', open)}>
  <Table size={15} />{tool.table?.isRunning ? 'Table is running…' : 'Run on a table'}
</button>
{#if TableDialog}<TableDialog {tool} onclose={() => (TableDialog = undefined)} />{/if}
