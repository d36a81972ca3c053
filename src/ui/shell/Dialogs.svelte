<script lang="ts">
  import ApproveDialog from '../../features/access/ApproveDialog.svelte';
  import HostDialog from '../../features/access/HostDialog.svelte';
  import ParseDialog from '../../features/editor/inputs/ParseDialog.svelte';
  import CredentialDialog from '../../features/export/CredentialDialog.svelte';
  import ImportDialog from '../../features/import/ImportDialog.svelte';
  import ExamplesDialog from '../../features/library/ExamplesDialog.svelte';
  import { getApp } from '../common/context.ts';
  import ConfirmDialog from './ConfirmDialog.svelte';
  import LazyDialog from './LazyDialog.svelte';
  import Palette from './Palette.svelte';

  const { workspace } = getApp();
  const dialog = $derived(workspace.dialog);
  const question = $derived(workspace.data.hosts.questions[0]);
</script>

{#if dialog?.kind === 'import'}
  <ImportDialog importer={dialog.importer} />
{:else if dialog?.kind === 'export'}
  <LazyDialog loading={import('../../features/export/ExportDialog.svelte')} props={{ ids: dialog.ids }} />
{:else if dialog?.kind === 'share'}
  <LazyDialog loading={import('../../features/share/ShareDialog.svelte')} props={{ tool: dialog.tool }} />
{:else if dialog?.kind === 'examples'}
  <ExamplesDialog examples={dialog.examples} />
{:else if dialog?.kind === 'table'}
  <LazyDialog loading={import('../../features/table/TableDialog.svelte')} props={{ run: dialog.run }} />
{:else if dialog?.kind === 'draft'}
  <LazyDialog loading={import('../../features/drafting/NewToolDialog.svelte')} props={{}} />
{:else if dialog?.kind === 'describe'}
  <LazyDialog
    loading={import('../../features/drafting/DescriptionDialog.svelte')}
    props={{ tool: dialog.tool }}
  />
{:else if dialog?.kind === 'test-all'}
  <LazyDialog loading={import('../../features/tests/AllTestsDialog.svelte')} props={{}} />
{:else if dialog?.kind === 'palette'}
  <!-- Not loaded on demand: what is typed meanwhile would land in the editor. -->
  <Palette />
{:else if dialog?.kind === 'shortcuts'}
  <LazyDialog loading={import('./ShortcutSheet.svelte')} props={{}} />
{:else if dialog?.kind === 'parse'}
  <ParseDialog tool={dialog.tool} />
{:else if dialog?.kind === 'publish'}
  <LazyDialog loading={import('../../features/history/PublishDialog.svelte')} props={{ tool: dialog.tool }} />
{:else if dialog?.kind === 'approve'}
  <ApproveDialog tool={dialog.tool} />
{:else if dialog?.kind === 'confirm'}
  <ConfirmDialog {...dialog} />
{/if}

{#each workspace.credentialReview ? [workspace.credentialReview] : [] as review (review)}
  <CredentialDialog {review} />
{/each}

<!-- It may come up over another dialog. Each question has a dialog of its own, which outlives its place in the list. -->
{#each question ? [question] : [] as asked (asked)}<HostDialog question={asked} />{/each}
