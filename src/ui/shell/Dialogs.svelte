<script lang="ts">
  import type { Component } from 'svelte';
  import type { Dialog } from '../../app/dialogs.ts';
  import HostDialog from '../../features/access/HostDialog.svelte';
  import CredentialDialog from '../../features/export/CredentialDialog.svelte';
  import { getApp } from '../common/context.ts';
  import Lazy from '../common/Lazy.svelte';
  import ConfirmDialog from './ConfirmDialog.svelte';
  import Palette from './Palette.svelte';

  type Module<Props extends object> = { default: Component<Props> };
  type Loader<Props extends object> = () => Module<Props> | Promise<Module<Props>>;

  const DIALOGS: { [Kind in Dialog['kind']]: Loader<Omit<Dialog & { kind: Kind }, 'kind'>> } = {
    confirm: () => ({ default: ConfirmDialog }),
    // Not loaded on demand: what is typed meanwhile would land in the editor.
    palette: () => ({ default: Palette }),
    shortcuts: () => import('./ShortcutSheet.svelte'),
    examples: () => import('../../features/library/ExamplesDialog.svelte'),
    import: () => import('../../features/import/ImportDialog.svelte'),
    export: () => import('../../features/export/ExportDialog.svelte'),
    share: () => import('../../features/share/ShareDialog.svelte'),
    table: () => import('../../features/table/TableDialog.svelte'),
    draft: () => import('../../features/drafting/NewToolDialog.svelte'),
    describe: () => import('../../features/drafting/DescriptionDialog.svelte'),
    parse: () => import('../../features/editor/inputs/ParseDialog.svelte'),
    publish: () => import('../../features/history/PublishDialog.svelte'),
    approve: () => import('../../features/access/ApproveDialog.svelte'),
    'save-test': () => import('../../features/tests/SaveTestDialog.svelte'),
    'test-all': () => import('../../features/tests/AllTestsDialog.svelte'),
  };

  const { workspace } = getApp();
  /** In a list, a request has a dialog of its own, whose props outlast it. */
  const listed = <Request,>(request: Request | undefined): Request[] => (request ? [request] : []);
</script>

{#each listed(workspace.dialog) as dialog (dialog)}
  <Lazy
    module={(DIALOGS[dialog.kind] as Loader<Dialog>)()}
    props={dialog}
    what="This dialog"
    fills="dialog"
  />
{/each}

<!-- These may come up over another dialog. -->
{#each listed(workspace.credentialReview) as review (review)}<CredentialDialog {review} />{/each}
{#each listed(workspace.hosts.questions[0]) as question (question)}<HostDialog {question} />{/each}
