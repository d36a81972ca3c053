<script lang="ts">
  import type { Dialog } from '../../app/dialogs.ts';
  import DownloadDialog from '../../features/access/DownloadDialog.svelte';
  import HostDialog from '../../features/access/HostDialog.svelte';
  import CredentialDialog from '../../features/export/CredentialDialog.svelte';
  import { getApp } from '../common/context.ts';
  import Lazy from '../common/Lazy.svelte';
  import { DIALOGS, type Loader } from './dialogs.ts';

  const { workspace } = getApp();
  /** In a list, a request has a dialog of its own, whose props outlast it. */
  const listed = <Request>(request: Request | undefined): Request[] => (request ? [request] : []);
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
{#each listed(workspace.downloads.question) as question (question)}<DownloadDialog {question} />{/each}
