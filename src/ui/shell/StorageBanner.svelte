<script lang="ts">
  import Banner from '../common/Banner.svelte';
  import CommandButton from '../common/CommandButton.svelte';
  import { getApp } from '../common/context.ts';
  import Lazy from '../common/Lazy.svelte';

  const app = getApp();
  const { workspace } = app;
  const { health, queue, safekeeping } = workspace;
  const failures = $derived(queue.failed);

  const loadDamagedRecords = (): Promise<typeof import('../../features/settings/damaged-records.ts')> =>
    import('../../features/settings/damaged-records.ts');

  function downloadBackup(): Promise<void> {
    return workspace.attempt('make the backup', async () =>
      new (await import('../../features/settings/backups.svelte.ts')).Backups(workspace).download(),
    );
  }

  function downloadDamaged(): Promise<void> {
    return workspace.attempt('download the records', async () =>
      (await loadDamagedRecords()).downloadDamagedRecords(workspace),
    );
  }

  function askToDeleteDamaged(): void {
    workspace.confirm(
      'Delete the damaged records?',
      `This deletes ${health.damageInWords} permanently. A tool's versions are deleted with it.`,
      async () => (await loadDamagedRecords()).deleteDamagedRecords(workspace),
    );
  }
</script>

{#if health.problem}
  <Banner tone="warning" text={health.problem}>
    <CommandButton command={app.commands.rescue} class="small" />
    {#if health.mayPassOnReload}
      <button class="button small" onclick={() => location.reload()}>Reload</button>
    {/if}
  </Banner>
{:else if failures[0]}
  {const names = $derived([...new Set(failures.map(({ label }) => label))].join(', '))}
  {const cause = $derived(failures[0].error)}
  <Banner
    tone="danger"
    text="Your edits to {names} are not saved. {cause} Download your work, then make room and try again."
  >
    {#if failures.some(({ table }) => table !== 'tools')}
      <button class="button small" onclick={downloadBackup}>Download a backup</button>
    {:else}
      <CommandButton command={app.commands.rescue} class="small" />
    {/if}
    <button class="button small" onclick={() => queue.retry()}>Try again</button>
  </Banner>
{/if}
{#if workspace.data.tabSecrets.moved.length > 0}
  <Lazy module={import('./MovedSecretsBanner.svelte')} props={{}} what="A notice about your secrets" />
{/if}
{#if health.wasEvicted}
  <Banner
    tone="warning"
    text="The browser has deleted the tools that were here. If you have a backup, restore it on the Settings screen."
  >
    <button class="button small" onclick={() => (health.wasEvicted = false)}>Dismiss</button>
  </Banner>
{/if}
{#if safekeeping.needsBackup && !health.wasEvicted}
  <Banner
    tone="info"
    text="Your work is stored only in this browser, which may delete it. You have no recent backup."
  >
    <button class="button small" onclick={downloadBackup}>Back up now</button>
    <button class="button small" onclick={() => safekeeping.remindAfter('dismissal')}>
      Remind me in a week
    </button>
  </Banner>
{/if}
{#if health.damage.length > 0}
  <Banner
    tone="warning"
    text="Some stored records are damaged: {health.damageInWords}. They cannot be used, and a backup may lack them. The rest works."
  >
    <button class="button small" onclick={downloadDamaged}>Download them</button>
    <button class="button small" onclick={askToDeleteDamaged}>Delete them…</button>
  </Banner>
{/if}
