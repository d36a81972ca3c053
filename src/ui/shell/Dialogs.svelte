<script lang="ts">
  import { getApp } from '../context.ts';
  import ImportDialog from '../import/ImportDialog.svelte';
  import DeleteDialog from '../library/DeleteDialog.svelte';
  import ExamplesDialog from '../library/ExamplesDialog.svelte';

  const { workspace } = getApp();
</script>

{#if workspace.dialog?.kind === 'import'}
  <ImportDialog importer={workspace.dialog.importer} />
{:else if workspace.dialog?.kind === 'examples'}
  <ExamplesDialog examples={workspace.dialog.examples} />
{:else if workspace.dialog?.kind === 'delete'}
  <DeleteDialog ids={workspace.dialog.ids} />
{/if}
