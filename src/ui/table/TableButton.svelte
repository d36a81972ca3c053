<script lang="ts">
  import Table from '@lucide/svelte/icons/table';
  import type { OpenTool } from '../../workspace/open-tool.svelte.ts';
  import { getApp } from '../context.ts';

  const { tool }: { tool: OpenTool } = $props();
  const { workspace } = getApp();
  let TableDialog = $state.raw<typeof import('./TableDialog.svelte').default>();

  async function open(): Promise<void> {
    await tool.followCode();
    const [view, { TableRun }] = await Promise.all([
      import('./TableDialog.svelte'),
      import('../../workspace/table/table-run.svelte.ts'),
    ]);
    // Made by the dialog, its derived values would stop following their sources when that closes.
    tool.table ??= new TableRun(tool.saved, tool.trial);
    TableDialog = view.default;
  }
</script>

<button class="button quiet" onclick={() => workspace.attempt('open the table view', open)}>
  <Table size={15} />{tool.table?.isRunning ? 'Table is running…' : 'Run on a table'}
</button>
{#if TableDialog && tool.table}
  <TableDialog run={tool.table} name={tool.saved.tool.name} onclose={() => (TableDialog = undefined)} />
{/if}
