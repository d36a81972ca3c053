<script lang="ts">
  import { Backups } from '../../workspace/backups.svelte.ts';
  import { countOf } from '../../workspace/notices.svelte.ts';
  import Banner from '../common/Banner.svelte';
  import { formatBytes, formatTime } from '../common/format.ts';
  import Section from '../common/Section.svelte';
  import { getApp } from '../context.ts';

  const { workspace } = getApp();
  const backups = new Backups(workspace);
  let picker = $state<HTMLInputElement>();
  let keepsApprovals = $state(false);

  void workspace.attempt('read the state of the storage', () => backups.load());

  function readPicked(): void {
    const file = picker?.files?.[0];
    if (!picker || !file) return;
    keepsApprovals = false;
    void workspace.attempt('read the backup', () => backups.read(file));
    picker.value = '';
  }
</script>

<Section
  title="Backup"
  hint="One file with every tool, version, variable, memory store, trace, conversation, procedure and evaluation. Models, keys and the values of secrets are left out."
>
  <div class="card stack">
    <p>
      Last backup: {backups.lastTime === undefined ? 'never' : formatTime(backups.lastTime)}.
      {#if backups.usedBytes !== undefined}Space used: {formatBytes(backups.usedBytes)}.{/if}
      {#if backups.isPersistent !== undefined}
        {backups.isPersistent
          ? 'The browser has agreed to keep it.'
          : 'The browser may delete it when space runs short.'}
      {/if}
    </p>
    <div class="controls">
      <button
        class="button primary"
        onclick={() => workspace.attempt('make the backup', () => backups.download())}
      >
        Download a backup
      </button>
      <button class="button" onclick={() => picker?.click()}>Restore a backup…</button>
      {#if backups.isPersistent === false}<button class="button" onclick={() => backups.askToPersist()}>
          Ask the browser to keep it
        </button>{/if}
      <input bind:this={picker} type="file" accept=".json,application/json" hidden onchange={readPicked} />
    </div>
    {#if backups.problem}<Banner tone="danger" text={backups.problem} />{/if}
    {#if backups.pending}
      {const backup = $derived(backups.pending)}
      <Banner
        tone="warning"
        text="The backup of {formatTime(backup.createdAt)} has {countOf(
          backup.tools.length,
          'tool',
        )} and {countOf(
          backup.versions.length,
          'version',
        )}. It replaces everything here but your secrets, including {countOf(
          workspace.library.all.length,
          'tool',
        )}."
      />
      <label class="tick">
        <input type="checkbox" bind:checked={keepsApprovals} />This backup is mine: let its tools see what
        they saw before
      </label>
      <div class="controls">
        <button class="button danger" onclick={() => backups.restore(backup, keepsApprovals)}>
          Replace everything
        </button>
        <button class="button" onclick={() => (backups.pending = undefined)}>Cancel</button>
      </div>
    {/if}
  </div>
</Section>
