<script lang="ts">
  import { formatJson } from '../../tool/json.ts';
  import type { OpenTool } from '../../workspace/open-tool.svelte.ts';
  import Banner from '../common/Banner.svelte';
  import EmptyState from '../common/EmptyState.svelte';
  import Tabs from '../common/Tabs.svelte';
  import { slow } from '../common/slow.svelte.ts';
  import { getApp } from '../context.ts';
  import Failure from './Failure.svelte';
  import JsonTree from './JsonTree.svelte';
  import Logs from './Logs.svelte';
  import LongText from './LongText.svelte';
  import Outcome from './Outcome.svelte';
  import Panel from './Panel.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const { workbench } = getApp().workspace;
  const { trial } = $derived(tool);
  const run = $derived(trial.latest?.run);
  let tab = $state<'result' | 'logs' | 'arguments' | 'model'>('result');
  const isSlow = slow(() => trial.isRunning);

  const tabs = $derived([
    { value: 'result', label: 'Result' } as const,
    { value: 'logs', label: 'Logs', count: run?.logs.length } as const,
    { value: 'arguments', label: 'Arguments' } as const,
    { value: 'model', label: 'Model sees' } as const,
  ]);

  function showLine(line: number): void {
    workbench.tab = 'code';
    tool.lineToShow = line;
  }
</script>

<section aria-label="Answer">
  <Outcome run={isSlow.current ? undefined : run} isRunning={isSlow.current} isOutdated={trial.isOutdated} />
  {#if isSlow.current}
    {#if trial.liveLogs.length > 0}<Logs logs={trial.liveLogs} followsEnd />{/if}
  {:else if !run}
    <EmptyState
      title="No run yet"
      text="Press Run to see the result, the logs and what a model would be sent."
    />
  {:else}
    <Tabs label="Parts of the answer" {tabs} bind:value={tab}>
      {#key run}
        {#if tab === 'result'}
          {#if run.error}<Failure
              error={run.error}
              online={showLine}
              onsettings={() => (workbench.tab = 'settings')}
            />{/if}
          {#each run.warnings as warning, index (index)}<Banner tone="warning" text={warning} />{/each}
          {#if run.output !== undefined}
            <Panel copyLabel="Copy the result" text={() => formatJson(run.output)}>
              <JsonTree value={run.output} />
            </Panel>
          {/if}
        {:else if tab === 'logs'}
          {#if run.logs.length > 0}
            <Logs logs={run.logs} />
          {:else}
            <EmptyState
              title="Nothing was logged"
              text="What the code writes with console.log or print shows here."
            />
          {/if}
        {:else if tab === 'model'}
          <Panel
            caption="Exactly this text: {run.forModel.length.toLocaleString('en-US')} characters"
            copyLabel="Copy the text"
            text={() => run.forModel}
          >
            <pre><LongText text={run.forModel} step={20_000} /></pre>
          </Panel>
        {:else if run.arguments === undefined}
          <EmptyState
            title="The code received nothing"
            text="The call was refused before any code ran. The Result tab says why."
          />
        {:else}
          <Panel
            caption="As the code received them, with defaults filled"
            copyLabel="Copy the arguments"
            text={() => formatJson(run.arguments)}
          >
            <JsonTree value={run.arguments} />
          </Panel>
        {/if}
      {/key}
    </Tabs>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    background: var(--surface-sunken);
  }
</style>
