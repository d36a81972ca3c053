<script lang="ts">
  import type { Dialog } from '../../app/dialogs.ts';
  import { getApp } from '../common/context.ts';
  import Lazy from '../common/Lazy.svelte';
  import { DIALOGS, type Loader } from './dialogs.ts';

  const AS_DIALOG = { what: 'This dialog', fills: 'dialog' } as const;

  const { workspace } = getApp();
  /** In a list, a request has a dialog of its own, whose props outlast it. */
  const listed = <Request>(request: Request | undefined): Request[] => (request ? [request] : []);
</script>

{#each listed(workspace.dialog) as dialog (dialog)}
  <Lazy module={(DIALOGS[dialog.kind] as Loader<Dialog>)()} props={dialog} {...AS_DIALOG} />
{/each}

<!-- These may come up over another dialog. -->
{#each listed(workspace.credentialReview) as review (review)}
  <Lazy module={import('../../features/export/CredentialDialog.svelte')} props={{ review }} {...AS_DIALOG} />
{/each}
{#each listed(workspace.hosts.questions[0]) as question (question)}
  <Lazy module={import('../../features/access/HostDialog.svelte')} props={{ question }} {...AS_DIALOG} />
{/each}
{#each listed(workspace.serverQuestions.all[0]) as question (question)}
  <Lazy module={import('../../features/servers/QuestionDialog.svelte')} props={{ question }} {...AS_DIALOG} />
{/each}
{#each listed(workspace.downloads.question) as question (question)}
  <Lazy module={import('../../features/access/DownloadDialog.svelte')} props={{ question }} {...AS_DIALOG} />
{/each}
