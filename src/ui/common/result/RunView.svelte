<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatJson } from '../../../schema/json.ts';
  import type { RecordedResponse, RequestRecord, Run } from '../../../tool/types.ts';
  import Banner from '../Banner.svelte';
  import EmptyState from '../EmptyState.svelte';
  import Tabs from '../Tabs.svelte';
  import ForModel from './ForModel.svelte';
  import JsonTree from './JsonTree.svelte';
  import Logs from './Logs.svelte';
  import LongText from './LongText.svelte';
  import Panel from './Panel.svelte';
  import type { Picking } from './picking.ts';
  import Requests from './Requests.svelte';
  import Stack from './Stack.svelte';

  interface Props {
    run: Run;
    /** The stored tool that ran, to whose code the stack and the logs link. */
    toolId?: string;
    picking?: Picking;
    /** Its requests with their details, where `run` lacks them. */
    requests?: RequestRecord[];
    /** What its requests were answered, where that is known. */
    replies?: RecordedResponse[];
    /** What can be done about the run's error. */
    remedies?: Snippet;
    /** More for the Result tab. */
    children?: Snippet;
  }

  const { run, toolId, picking, requests, replies, remedies, children }: Props = $props();
  let chosen = $state<'result' | 'logs' | 'requests' | 'arguments' | 'model'>('result');
  const warnings = $derived(run.warnings.filter((text) => text !== run.error?.message));
  const hasRequests = $derived(run.requests.length > 0);
  const tab = $derived(chosen === 'requests' && !hasRequests ? 'result' : chosen);

  const tabs = $derived([
    { value: 'result', label: 'Result' } as const,
    { value: 'logs', label: 'Logs', count: run.logs.length } as const,
    ...(hasRequests ? [{ value: 'requests', label: 'Requests', count: run.requests.length } as const] : []),
    { value: 'arguments', label: 'Arguments' } as const,
    { value: 'model', label: 'Model sees' } as const,
  ]);
</script>

<Tabs label="Parts of the answer" {tabs} bind:value={() => tab, (value) => (chosen = value)}>
  {#key run}
    {#if tab === 'result'}
      {#if run.error}
        <div class="failure">
          <pre><LongText text={run.error.message} step={5000} /></pre>
          <Stack error={run.error} {toolId} />
          {@render remedies?.()}
        </div>
      {/if}
      {#each warnings as warning, index (index)}
        <Banner tone="warning" text={warning} />
      {/each}
      {#if run.output !== undefined}
        <Panel copyLabel="Copy the result" text={() => formatJson(run.output)}>
          <JsonTree value={run.output} {picking} />
        </Panel>
      {/if}
      {@render children?.()}
    {:else if tab === 'logs'}
      {#if run.logs.length > 0}
        <Logs logs={run.logs} {toolId} />
      {:else}
        <EmptyState
          title="Nothing was logged"
          text="What the code writes with console.log or print shows here."
        />
      {/if}
    {:else if tab === 'requests'}
      <Requests requests={requests ?? run.requests} {replies} />
    {:else if tab === 'model'}
      <ForModel {run} />
    {:else if run.arguments === undefined}
      <EmptyState title="There are no arguments to show" text="The Result tab says why." />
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

<style>
  .failure {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
    padding: 0.75rem var(--gutter);
    background: var(--danger-soft);
  }

  pre {
    width: 100%;
  }
</style>
