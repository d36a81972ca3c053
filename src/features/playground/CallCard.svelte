<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { countOf } from '../../app/notices.svelte.ts';
  import { toolHref, screenHref } from '../../app/router.svelte.ts';
  import type { ChatCall } from '../../storage/chats.ts';
  import type { Fixtures, Run } from '../../tool/types.ts';
  import { getApp } from '../../ui/common/context.ts';
  import Changes from '../../ui/common/result/Changes.svelte';
  import Outcome from '../../ui/common/result/Outcome.svelte';
  import RunView from '../../ui/common/result/RunView.svelte';
  import SaveAsTest from '../../ui/common/SaveAsTest.svelte';
  import CallFacts from './CallFacts.svelte';
  import type { OpenChat } from './open-chat.svelte.ts';
  import Question from './Question.svelte';

  /** `isLive`: its step is under way. */
  const { open, call, isLive }: { open: OpenChat; call: ChatCall; isLive: boolean } = $props();
  const { run, changed, toolId, traceId } = $derived(call);
  const question = $derived(isLive ? open.questions.get(call.id) : undefined);
  const { workspace } = getApp();
  let isOpen = $state(false);
  /** A conversation keeps no headers or bodies, but the call's trace does. */
  let traced = $state.raw<{ requests: Run['requests']; replies: Fixtures['http'] }>();

  async function readTrace(id: number): Promise<void> {
    const [body] = await workspace.traces.bodies([id]);
    if (!body) return;
    const { requests } = JSON.parse(body.runText) as Run;
    traced = { requests, replies: (JSON.parse(body.recordingText ?? '{}') as Fixtures).http };
  }

  function toggle(): void {
    isOpen = !isOpen;
    if (isOpen && traceId !== undefined && run?.requests.length)
      void workspace.attempt('read the trace', () => readTrace(traceId));
  }
</script>

<div class="call" role="group" aria-label="Call of {call.name}">
  <div class="head">
    <button aria-expanded={isOpen} disabled={!run} onclick={toggle}>
      <ChevronRight size={14} />
      <span class="code truncate">{call.name}</span>
      {#if toolId}
        <span class={['pill', { good: call.version }]}>
          {call.version ? `v${call.version}` : 'Draft'}
        </span>
      {/if}
    </button>
    {#if question}
      <span class="pill caution">Waiting for you</span>
    {:else if call.isDeclined}
      <span class="pill caution">Declined</span>
    {:else if !call.isInterrupted && (run || isLive)}
      {#if call.failedItems}<span class="pill caution">{countOf(call.failedItems, 'item')} failed</span>{/if}
      <Outcome {run} isRunning={!run} isOutdated={false} />
    {:else}
      <span class="pill caution">Not finished</span>
    {/if}
  </div>

  <CallFacts argumentsText={call.argumentsText} isInQuestion={!!question} run={isOpen ? undefined : run} />

  {#if question}{#key question}<Question
        {question}
        name={call.name}
        typedKey="result:{open.chat.id}:{call.id}"
      />{/key}{/if}

  {#if run && isOpen}
    <div class="details">
      <RunView {run} {toolId} {...traced}>
        {#if changed}<Changes {run} {changed} />{/if}
      </RunView>
    </div>
  {/if}
  {#if run && toolId}
    <div class="controls foot">
      <a href={toolHref(toolId)}>Open the tool</a>
      {#if traceId !== undefined}
        <a href={screenHref('traces', traceId)}>Trace</a>
        {#if run.error?.kind !== 'cancelled'}<SaveAsTest {traceId} />{/if}
      {/if}
    </div>
  {/if}
</div>

<style>
  .call {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: calc(var(--radius) + 2px);
    background: var(--surface-sunken);
  }

  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.5rem;
    padding-right: 0.75rem;
  }

  .head :global([role='status'] p) {
    padding: 0 0 0 0.75rem;
  }

  .head button {
    display: flex;
    flex: 1 1 auto;
    align-items: center;
    gap: 0.375rem;
    min-width: 0;
    height: 2.25rem;
    padding-left: 0.5rem;
    outline-offset: -2px;
    opacity: 1;

    & .code {
      font-weight: 600;
    }

    &:disabled :global(svg) {
      visibility: hidden;
    }

    &[aria-expanded='true'] :global(svg) {
      rotate: 90deg;
    }
  }

  .details {
    display: flex;
    height: 16rem;
    border-block: 1px solid var(--line);
    background: var(--surface);

    & > :global(*) {
      min-width: 0;
    }
  }

  .foot {
    align-items: center;
    padding: 0 0.75rem 0.5rem;
    font-size: var(--text-small);
  }

  .foot > :global(.button) {
    margin-left: auto;
  }

  .details + .foot {
    padding-top: 0.5rem;
  }
</style>
