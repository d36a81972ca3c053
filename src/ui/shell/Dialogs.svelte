<script lang="ts">
  import ApproveDialog from '../access/ApproveDialog.svelte';
  import { getApp } from '../context.ts';
  import PublishDialog from '../history/PublishDialog.svelte';
  import ImportDialog from '../import/ImportDialog.svelte';
  import ParseDialog from '../inputs/ParseDialog.svelte';
  import ExamplesDialog from '../library/ExamplesDialog.svelte';
  import ConfirmDialog from './ConfirmDialog.svelte';

  const { workspace } = getApp();
  const dialog = $derived(workspace.dialog);
</script>

{#if dialog?.kind === 'import'}
  <ImportDialog importer={dialog.importer} />
{:else if dialog?.kind === 'examples'}
  <ExamplesDialog examples={dialog.examples} />
{:else if dialog?.kind === 'parse'}
  <ParseDialog tool={dialog.tool} />
{:else if dialog?.kind === 'publish'}
  <PublishDialog tool={dialog.tool} />
{:else if dialog?.kind === 'approve'}
  <ApproveDialog tool={dialog.tool} />
{:else if dialog?.kind === 'confirm'}
  <ConfirmDialog {...dialog} />
{/if}
