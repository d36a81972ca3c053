<script lang="ts">
  import { outputPath, type ValuePath } from '../../tool/output-path.ts';
  import type { Json } from '../../tool/types.ts';
  import { countOf } from '../../workspace/notices.svelte.ts';
  import type { OpenTool } from '../../workspace/open-tool.svelte.ts';
  import Banner from '../common/Banner.svelte';
  import CommandButton from '../common/CommandButton.svelte';
  import CopyButton from '../common/CopyButton.svelte';
  import EmptyState from '../common/EmptyState.svelte';
  import LoadFailure from '../common/LoadFailure.svelte';
  import { slow } from '../common/slow.svelte.ts';
  import { getApp } from '../context.ts';
  import SaveAsTest from '../tests/SaveAsTest.svelte';
  import Changes from './Changes.svelte';
  import Logs from './Logs.svelte';
  import Outcome from './Outcome.svelte';
  import RunView from './RunView.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const app = getApp();
  const { workbench, data } = app.workspace;
  const { trial } = $derived(tool);
  const pasted = $derived(data.hosts.pastedFor(tool.saved.id));
  const isSlow = slow(() => trial.isRunning);

  function showLine(line: number): void {
    workbench.tab = 'code';
    tool.lineToShow = line;
  }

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

<section aria-label="Answer">
  <Outcome
    run={isSlow.current ? undefined : trial.latest?.run}
    isRunning={isSlow.current}
    isOutdated={trial.isOutdated}
  >
    {#if trial.latest && !isSlow.current && trial.latest.run.error?.kind !== 'cancelled'}
      <SaveAsTest made={{ ...trial.latest.recorded, toolId: tool.saved.id }} />
    {/if}
  </Outcome>
  {#if isSlow.current && trial.liveLogs.length > 0}<Logs logs={trial.liveLogs} followsEnd />{/if}
  <!-- Hidden and not removed, so that the chosen tab outlasts a slow run. -->
  <div class="latest" hidden={isSlow.current}>
    {#if trial.latest}
      {const { run, changed, withheld, recorded, exchanges } = $derived(trial.latest)}
      {const unanswered = $derived(exchanges.find(({ record }) => record.failure === 'unreachable'))}
      {#if withheld.labels.length > 0}
        <Banner tone="warning" text="It ran without some of what it asks for.">
          <CommandButton command={app.commands.approve} class="small" />
        </Banner>
      {/if}
      {#if pasted.length > 0}
        <Banner tone="info" text="Pasted replies answer {countOf(pasted.length, 'request')} of this tool.">
          <button class="button small" onclick={() => data.hosts.forgetPasted(tool.saved.id)}>
            Forget them
          </button>
        </Banner>
      {/if}
      <RunView {run} {picking} replies={recorded.recording.http}>
        {#snippet remedies()}
          {const { line, kind } = $derived(run.error ?? { line: undefined, kind: undefined })}
          {#if line !== undefined}
            <button class="button small" onclick={() => showLine(line)}>
              Go to line {line}
            </button>
          {/if}
          {#if kind === 'timeout' || kind === 'memory'}
            <button class="button small" onclick={() => (workbench.tab = 'settings')}>
              Change the limit
            </button>
          {/if}
        {/snippet}
        {#if unanswered}
          {#await import('../access/CorsHelp.svelte') then { default: CorsHelp }}
            <CorsHelp {tool} request={unanswered.request} />
          {:catch}
            <LoadFailure what="The help with this request" />
          {/await}
        {/if}
        <Changes {run} {changed} />
      </RunView>
    {:else}
      <EmptyState
        title="No run yet"
        text="Press Run to see the result, the logs and what a model would be sent."
      />
    {/if}
  </div>
</section>

<style>
  section,
  .latest {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    background: var(--surface-sunken);
  }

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
