<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Link from '@lucide/svelte/icons/link';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { serverOf } from '../../tool/server.ts';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import LanguageBadge from '../../ui/common/LanguageBadge.svelte';
  import Menu from '../../ui/common/Menu.svelte';
  import StatusPill from '../../ui/common/StatusPill.svelte';
  import SaveStatus from './SaveStatus.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const app = getApp();
  const { details, saved } = $derived(tool);
  const problemId = $props.id();

  $effect(() => details.settleName());
</script>

<div class="header">
  <LanguageBadge language={saved.tool.language} isOnServer={!!serverOf(saved.tool)} />
  <input
    id="tool-name"
    class="input heading code"
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    aria-label="Tool name"
    aria-invalid={details.nameProblem !== undefined}
    aria-describedby={details.nameProblem && problemId}
    readonly={saved.status === 'archived'}
    bind:value={details.name}
    onfocus={() => details.startRenaming()}
    onkeydown={({ key }) => key === 'Escape' && details.cancelRenaming()}
  />
  <StatusPill
    status={saved.status}
    latestVersion={saved.latestVersion}
    versionInDraft={saved.versionInDraft}
  />
  <SaveStatus {saved} />
  <div class="actions">
    <CommandButton command={app.commands.share} icon={Link} />
    <CommandButton command={app.commands.export} icon={Download} />
    <CommandButton command={app.commands.publish} />
    <Menu
      label="Tool actions"
      class="quiet icon"
      groups={[
        [app.commands.rename, app.commands.duplicate, app.commands.transfer],
        [app.commands.archive, app.commands.delete],
      ]}
    >
      <Ellipsis size={16} />
    </Menu>
  </div>
</div>
{#if details.nameProblem}
  <p id={problemId} class="problem" role="alert">
    {details.nameProblem} For now, this tool keeps the name {saved.tool.name}.
  </p>
{/if}

<style>
  .header {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem;
    padding: 0.5rem 0.5rem 0.5rem var(--gutter);
  }

  .actions {
    display: flex;
    gap: 0.375rem;
    margin-left: auto;
  }

  input {
    flex: 1 1 7rem;
    width: auto;
  }

  .problem {
    padding: 0 var(--gutter) 0.25rem;
  }
</style>
