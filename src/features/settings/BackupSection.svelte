<script lang="ts">
  import { countOf, listOf } from '../../app/notices.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import FileButton from '../../ui/common/FileButton.svelte';
  import { formatBytes, formatTime } from '../../ui/common/format.ts';
  import Section from '../../ui/common/Section.svelte';
  import { Backups } from './backups.svelte.ts';

  const { workspace } = getApp();
  const backups = new Backups(workspace);
  let keepsApprovals = $state(false);

  void workspace.attempt('read the state of the storage', () => backups.load());

  function read(file: File): void {
    keepsApprovals = false;
    void workspace.attempt('read the backup', () => backups.read(file));
  }
</script>

<Section
  title="Backup"
  hint="One file with every project: each tool, version, file, variable, memory store, trace, conversation, procedure and evaluation. Models, API keys and the values of secrets are left out."
>
  <div class="card stack">
    <p>
      Last backup: {backups.lastTime === undefined ? 'never' : formatTime(backups.lastTime)}.
      {#if backups.usedBytes !== undefined}Space used: {formatBytes(backups.usedBytes)}.{/if}
      {#if backups.isPersistent !== undefined}
        {backups.isPersistent
          ? 'The browser has agreed to keep your work.'
          : 'The browser may delete your work when space runs short.'}
      {/if}
    </p>
    <div class="controls">
      <button
        class="button primary"
        onclick={() => workspace.attempt('make the backup', () => backups.download())}
      >
        Download a backup
      </button>
      <FileButton accept=".json,application/json" onpick={([file]) => read(file)}>
        Restore a backup…
      </FileButton>
      {#if backups.isPersistent === false}
        <button class="button" onclick={() => backups.askToPersist()}>Ask the browser to keep my work</button>
      {/if}
    </div>
    {#if backups.problem}<Banner tone="danger" text={backups.problem} />{/if}
    {#if backups.secretsToEnter.length > 0}
      <Banner
        tone="warning"
        text="A backup holds no secrets. Enter these again, on the Environment screen or in Try it: {backups.secretsToEnter.join(
          ', ',
        )}."
      />
    {/if}
    {#if backups.placesStillRedacted.length > 0}
      <Banner
        tone="warning"
        text="[secret NAME] stands in for a redacted value in {backups.placesStillRedacted.join(', ')}."
      />
    {/if}
    {#if backups.pending}
      {const backup = $derived(backups.pending)}
      {const tools = $derived(countOf(backup.flatMap((project) => project.tools).length, 'tool'))}
      {const versions = $derived(countOf(backup.flatMap((project) => project.versions).length, 'version'))}
      {const projects = $derived(backup.length > 1 ? ` in ${backup.length} projects` : '')}
      {const replaced = $derived(backups.replacedBy(backup))}
      <Banner
        tone="warning"
        text="The backup of {formatTime(
          backup[0]?.createdAt ?? 0,
        )} has {tools} and {versions}{projects}. {replaced.length > 0
          ? `It replaces everything in ${listOf(replaced)}, except for the values of your secrets.`
          : 'It replaces nothing.'}{workspace.projects.all.length > replaced.length
          ? ' Your other projects stay.'
          : ''}"
      />
      <label class="checkbox">
        <input type="checkbox" bind:checked={keepsApprovals} />This backup is mine: keep its tools'
        permissions
      </label>
      <div class="controls">
        <button class="button danger" onclick={() => backups.restore(backup, keepsApprovals)}>
          {replaced.length > 0 ? 'Replace everything' : 'Restore'}
        </button>
        <button class="button" onclick={() => (backups.pending = undefined)}>Cancel</button>
      </div>
    {/if}
  </div>
</Section>
