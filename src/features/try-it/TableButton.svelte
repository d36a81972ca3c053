<script lang="ts">
  import Table from '@lucide/svelte/icons/table';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';

  const { tool }: { tool: OpenTool } = $props();
  const { workspace } = getApp();

  async function open(opened: OpenTool): Promise<void> {
    const [{ TableRun }] = await Promise.all([
      import('../table/table-run.svelte.ts'),
      // Fetched here too, where a failure is reported.
      import('../table/TableDialog.svelte'),
      opened.followCode(),
    ]);
    // Made by the dialog, its derived values would stop following their sources when that closes.
    opened.table ??= new TableRun(opened.saved, opened.tryIt);
    workspace.dialog = { kind: 'table', run: opened.table };
  }
</script>

<button class="button quiet" onclick={() => workspace.attempt('open the table view', () => open(tool))}>
  <Table size={15} />{tool.table?.isRunning ? 'Table is running…' : 'Run on a table'}
</button>
