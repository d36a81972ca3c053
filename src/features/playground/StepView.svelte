<script lang="ts">
  import type { ChatStep } from '../../storage/chats.ts';
  import CopyButton from '../../ui/common/CopyButton.svelte';
  import LongText from '../../ui/common/result/LongText.svelte';
  import CallCard from './CallCard.svelte';
  import Markdown from './Markdown.svelte';
  import type { OpenChat } from './open-chat.svelte.ts';
  import RequestDialog from './RequestDialog.svelte';
  import { formatUsage } from './usage.ts';

  const { open, step, isLive }: { open: OpenChat; step: ChatStep; isLive: boolean } = $props();
  const facts = $derived([step.model, step.usage && formatUsage(step.usage)].filter(Boolean).join(' · '));
  const activity = $derived.by(() => {
    // A call shows only once it is whole, which takes a local model a while.
    if (step.text) return 'Writing…';
    return step.reasoning ? 'Thinking…' : `Waiting for ${step.model}…`;
  });
  let showsRequest = $state(false);
</script>

<div class="stack">
  {#if step.reasoning}
    <details>
      <summary class="hint">Reasoning</summary>
      <p class="hint reasoning"><LongText text={step.reasoning} step={20_000} /></p>
    </details>
  {/if}
  {#if step.text}<Markdown text={step.text} />{/if}
  {#each step.calls as call (call.id)}<CallCard {open} {call} {isLive} />{/each}
  {#if isLive && !step.usage}
    <p class="hint">{activity}</p>
  {:else}
    <div class="facts">
      <span class="hint">{facts}</span>
      {#if step.request}
        <button class="button quiet small" onclick={() => (showsRequest = true)}>View the request</button>
      {/if}
      {#if step.text}<CopyButton label="Copy the response" text={() => step.text} />{/if}
    </div>
  {/if}
</div>
{#if showsRequest && step.request}
  <RequestDialog {...step.request} onclose={() => (showsRequest = false)} />
{/if}

<style>
  .stack {
    gap: 0.375rem;
  }

  .reasoning {
    margin: 0.25rem 0 0 0.25rem;
    padding-left: 0.75rem;
    border-left: 2px solid var(--line);
    white-space: pre-wrap;
  }

  .facts {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.25rem;
  }
</style>
