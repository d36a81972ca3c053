<script lang="ts">
  import { countOf } from '../../app/notices.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import type { Json } from '../../schema/types.ts';
  import { outputPath, type ValuePath } from '../../tool/output-path.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import CopyButton from '../../ui/common/CopyButton.svelte';
  import Lazy from '../../ui/common/Lazy.svelte';
  import Changes from '../../ui/common/result/Changes.svelte';
  import RunView from '../../ui/common/result/RunView.svelte';

  type Latest = NonNullable<OpenTool['tryIt']['task']['value']>;

  const { tool, latest }: { tool: OpenTool; latest: Latest } = $props();
  const app = getApp();
  const { workbench, hosts } = app.workspace;
  const pasted = $derived(hosts.pastedFor(tool.saved.id));
  const { run, changed, withheld, recorded, exchanges } = $derived(latest);
  const unanswered = $derived(exchanges.find(({ record }) => record.failure === 'unreachable'));

  function addOutput(path: ValuePath, value: Json): void {
    tool.declarations.addOutput(path, value);
    workbench.tab = 'output';
  }
</script>

{#snippet picking(path: ValuePath, value: Json)}
  <div class="path">
    <code>{outputPath(path)}</code>
    <CopyButton label="Copy the path" text={() => outputPath(path)} />
    <button
      class="button small"
      disabled={tool.saved.status === 'archived'}
      onclick={() => addOutput(path, value)}
    >
      Add as output
    </button>
  </div>
{/snippet}

{#if withheld.labels.length > 0}
  <Banner tone="warning" text="This tool is missing permissions.">
    <CommandButton command={app.commands.approve} class="small" />
  </Banner>
{/if}
{#if pasted.length > 0}
  <Banner tone="info" text="Pasted responses answer {countOf(pasted.length, 'request')} of this tool.">
    <button class="button small" onclick={() => hosts.forgetPasted(tool.saved.id)}> Forget them </button>
  </Banner>
{/if}
<RunView
  {run}
  toolId={tool.saved.id}
  {picking}
  requests={recorded.run.requests}
  replies={recorded.recording.http}
>
  {#snippet remedies()}
    {#if app.workspace.files.view.records.length > 0 && /ENOENT|FileNotFoundError|No such file/.test(run.error?.message ?? '')}
      <button class="button small" onclick={() => (workbench.tab = 'settings')}>
        Attach a file to the tool
      </button>
    {/if}
    {#if run.error?.kind === 'timeout' || run.error?.kind === 'memory'}
      <button class="button small" onclick={() => (workbench.tab = 'settings')}> Change the limit </button>
    {/if}
  {/snippet}
  {#if unanswered}
    <Lazy
      module={import('./CorsHelp.svelte')}
      props={{ tool, exchange: unanswered }}
      what="The help with this request"
    />
  {/if}
  <Changes {run} {changed} />
</RunView>

<style>
  .path {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem;
    margin: 0.125rem 0 0.25rem;
    padding: 0.25rem 0.5rem;
    border-radius: var(--radius);
    background: var(--accent-soft);
    font-family: var(--font);
  }

  code {
    flex: 1 1 auto;
    overflow-wrap: anywhere;
  }
</style>
