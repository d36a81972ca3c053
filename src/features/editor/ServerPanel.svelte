<script lang="ts">
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { manualHref, screenHref } from '../../app/router.svelte.ts';
  import { revealHidden } from '../../tool/hidden-characters.ts';
  import { asOnServer, isReadOnly, nameOnServer } from '../../tool/server.ts';
  import type { Server } from '../../tool/types.ts';
  import { getApp } from '../../ui/common/context.ts';
  import CopyTextButton from '../../ui/common/CopyTextButton.svelte';
  import FramedDiff from '../../ui/common/FramedDiff.svelte';
  import Section from '../../ui/common/Section.svelte';

  const { tool, server }: { tool: OpenTool; server: Server } = $props();
  const { workspace } = getApp();
  const { saved } = $derived(tool);
  const { description = '' } = $derived(saved.tool);
  const { description: original = '' } = $derived(asOnServer(saved.tool));

  function goBack(): void {
    const [draft, drafted] = [saved, description];
    draft.edit({ description: original });
    workspace.notices.tell("The tool has the server's description again.", () =>
      draft.edit({ description: drafted }),
    );
  }
</script>

<div class="sheet">
  {#if description !== original}
    <Section
      title="Your description"
      hint="Models see it here, and the server keeps its own. To compare the two, run an evaluation with Compare both."
    >
      <FramedDiff
        label="Change to the description"
        sides={["The server's", 'Yours']}
        before={revealHidden(original)}
        after={revealHidden(description)}
      />
      <div class="controls">
        <CopyTextButton label="Copy yours" text={description} />
        <button class="button" disabled={saved.status === 'archived'} onclick={goBack}>
          Use the server's
        </button>
        <a class="checkbox" href={screenHref('evaluations')}>Evaluations</a>
      </div>
    </Section>
  {/if}
  <Section title="MCP server" hint="This tool has no code here. Each call goes to its server.">
    <dl>
      <dt>Server</dt>
      <dd class="code">{server.url ?? `${server.name} (stdio)`}</dd>
      <dt>Its name there</dt>
      <dd class="code">{nameOnServer(saved.tool)}</dd>
      {#each Object.entries(server.headers ?? {}) as [name, value] (name)}
        <dt>Header</dt>
        <dd class="code">{name}: {value}</dd>
      {/each}
      <dt>Read-only</dt>
      <dd>
        {isReadOnly(saved.tool)
          ? 'Yes, by its own word.'
          : 'No, so you are asked before a model, a table or a test calls it.'}
      </dd>
    </dl>
    <div class="controls">
      <button
        class="button"
        onclick={() => (workspace.dialog = { kind: 'connect', server, isRefresh: true })}
      >
        Refresh
      </button>
      <a class="checkbox" href={screenHref('project', 'servers')}>All servers</a>
      <a class="checkbox" href={manualHref('connect')}>Manual</a>
    </div>
  </Section>
</div>

<style>
  .sheet {
    border-top: 1px solid var(--line);
  }

  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: 0.25rem 1rem;
    margin: 0;
  }

  dt {
    color: var(--text-muted);
  }

  dd {
    margin: 0;
    overflow-wrap: anywhere;
  }
</style>
