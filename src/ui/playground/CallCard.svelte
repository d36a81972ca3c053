<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { ChatCall } from '../../storage/chats.ts';
  import { countOf } from '../../workspace/notices.svelte.ts';
  import type { OpenChat } from '../../workspace/playground/open-chat.svelte.ts';
  import { hrefOf, screenHref } from '../../workspace/router.svelte.ts';
  import Changes from '../result/Changes.svelte';
  import LongText from '../result/LongText.svelte';
  import Outcome from '../result/Outcome.svelte';
  import RunView from '../result/RunView.svelte';
  import SaveAsTest from '../tests/SaveAsTest.svelte';
  import Question from './Question.svelte';

  /** In characters. */
  const PREVIEW = 300;
  const PREVIEW_LINES = 3;

  /** `isLive`: its step is under way. */
  const { open, call, isLive }: { open: OpenChat; call: ChatCall; isLive: boolean } = $props();
  const { run, changed, toolId, traceId } = $derived(call);
  const question = $derived(isLive ? open.questions.get(call.id) : undefined);
  let isOpen = $state(false);

  function firstLines(lines: string[]): string {
    const rest = lines.length - PREVIEW_LINES;
    return lines.slice(0, PREVIEW_LINES).join('\n') + (rest > 0 ? `\n… and ${rest} more` : '');
  }
</script>

<div class="call" role="group" aria-label="Call of {call.name}">
  <div class="head">
    <button aria-expanded={isOpen} disabled={!run} onclick={() => (isOpen = !isOpen)}>
      <ChevronRight size={14} />
      <span class="code truncate">{call.name}</span>
      {#if toolId}
        <span class={['pill', { published: call.version }]}>
          {call.version ? `v${call.version}` : 'Draft'}
        </span>
      {/if}
    </button>
    {#if question}
      <span class="pill changed">Waiting for you</span>
    {:else if call.isDeclined}
      <span class="pill changed">Declined</span>
    {:else if run || isLive}
      {#if call.failedItems}<span class="pill changed">{countOf(call.failedItems, 'item')} failed</span>{/if}
      <Outcome {run} isRunning={!run} isOutdated={false} />
    {:else}
      <span class="pill changed">Not finished</span>
    {/if}
  </div>

  <dl>
    <dt class="hint">Arguments</dt>
    <dd class="code"><LongText text={call.argumentsText || '{}'} step={question ? 5000 : PREVIEW} /></dd>
    {#if run && !isOpen}
      <dt class="hint">Model sees</dt>
      <dd class="code"><LongText text={run.forModel} step={PREVIEW} /></dd>
      {#if Object.keys(run.artifacts).length > 0}
        <dt class="hint">Artifacts</dt>
        <dd class="code"><LongText text={JSON.stringify(run.artifacts)} step={PREVIEW} /></dd>
      {/if}
      {#if run.logs.length > 0}
        <dt class="hint">Logs</dt>
        <dd class="code">
          <LongText text={firstLines(run.logs.map(({ message }) => message))} step={PREVIEW} />
        </dd>
      {/if}
      {#if run.warnings.length > 0}
        <dt class="hint">Warnings</dt>
        <dd class="warnings"><LongText text={firstLines(run.warnings)} step={PREVIEW} /></dd>
      {/if}
    {/if}
  </dl>

  {#if question}{#key question}<Question {question} name={call.name} />{/key}{/if}

  {#if run && isOpen}
    <div class="details">
      <RunView {run}>
        {#if changed}<Changes {run} {changed} />{/if}
      </RunView>
    </div>
  {/if}
  {#if run && toolId}
    <div class="controls foot">
      <a href={hrefOf(toolId)}>Open the tool</a>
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

  dl {
    display: grid;
    grid-template-columns: 4.5rem minmax(0, 1fr);
    align-items: baseline;
    gap: 0.125rem 0.625rem;
    margin: 0;
    padding: 0 0.75rem 0.5rem;
  }

  dt {
    white-space: nowrap;
  }

  dd {
    margin: 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .warnings {
    color: var(--warning);
    font-size: var(--text-small);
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
