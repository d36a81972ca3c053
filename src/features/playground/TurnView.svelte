<script lang="ts">
  import { WHY_INCOMPLETE } from '../../agent/ending.ts';
  import type { ChatTurn } from '../../storage/chats.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import LongText from '../../ui/common/result/LongText.svelte';
  import UnlessBusy from '../../ui/common/UnlessBusy.svelte';
  import type { OpenChat } from './open-chat.svelte.ts';
  import StepView from './StepView.svelte';

  const ENDINGS = {
    ...WHY_INCOMPLETE,
    stopped: 'Stopped.',
    'step-limit': 'The model was still calling tools when it reached the step limit.',
    unfinished: 'The tab was closed or reloaded before this response ended.',
  };

  const { open, turn, isLast }: { open: OpenChat; turn: ChatTurn; isLast: boolean } = $props();
  const { workspace } = getApp();
  const isLive = $derived(isLast && open.isRunning);
  const ending = $derived(turn.ending ?? 'unfinished');
  const isAnswered = $derived(ending === 'complete' || ending in WHY_INCOMPLETE);
</script>

<article class="stack">
  <p class="prompt"><span class="visually-hidden">You: </span><LongText text={turn.prompt} step={3000} /></p>
  {#each turn.steps as step, index (index)}
    <StepView {open} {step} isLive={isLive && index === turn.steps.length - 1} />
  {/each}
  {#if !isLive && isLast && ending === 'unfinished'}
    <UnlessBusy work={open.chat} text="The model is still answering in another tab.">
      {@render end()}
    </UnlessBusy>
  {:else if !isLive}
    {@render end()}
  {/if}
</article>

{#snippet end()}
  {#if ending !== 'complete'}
    <div class="ending">
      <Banner
        tone={ending === 'failed' ? 'danger' : 'warning'}
        text={ending === 'failed' ? (turn.error ?? '') : ENDINGS[ending]}
      >
        {#if isLast && !isAnswered}
          <button class="button small" onclick={() => open.goOn()}>
            {ending === 'failed' ? 'Try again' : 'Continue'}
          </button>
        {/if}
      </Banner>
    </div>
  {:else if !turn.steps.at(-1)?.text}
    <p class="hint">The model ended its turn without any text.</p>
  {/if}
  {#if isLast}
    <button
      class="button small"
      title="Undoes what this response wrote to memory and context, and asks again with the tools and the setup as they are now."
      onclick={() => workspace.attempt('regenerate the response', () => open.askAgain())}
    >
      Regenerate
    </button>
  {/if}
{/snippet}

<style>
  .prompt {
    position: relative;
    justify-self: end;
    max-width: 85%;
    padding: 0.5rem 0.75rem;
    border-radius: 0.75rem;
    background: var(--accent-soft);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .ending {
    overflow: hidden;
    border-radius: var(--radius);
  }
</style>
