<script lang="ts">
  import { countOf } from '../../app/notices.svelte.ts';
  import { screenHref } from '../../app/router.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import type { OpenChat } from './open-chat.svelte.ts';
  import TurnView from './TurnView.svelte';

  /** Scrolled further from the end than this, the person is reading something, and is left there. */
  const NEAR_END_PX = 60;

  const { open }: { open: OpenChat } = $props();
  const { models, library } = getApp().workspace;
  const { turns, setup } = $derived(open.chat);
  const turnCount = $derived(turns.length);
  let log: HTMLElement;
  let isFollowing = true;
  let lastTop = 0;

  function noteScroll(): void {
    if (log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX) isFollowing = true;
    else if (log.scrollTop < lastTop) isFollowing = false;
    lastTop = log.scrollTop;
  }

  function follow(content: HTMLElement): () => void {
    const observer = new ResizeObserver(() => isFollowing && (log.scrollTop = log.scrollHeight));
    observer.observe(content);
    return () => observer.disconnect();
  }

  /** A card that the person opens must not scroll away from them. */
  function stayPut({ target }: Event): void {
    if (target instanceof Element && target.closest('[aria-expanded], summary')) isFollowing = false;
  }

  $effect(() => {
    if (turnCount > 0 && open.isRunning) isFollowing = true;
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls.) -->
<div
  class="log"
  role="log"
  aria-label="Messages"
  aria-busy={open.isRunning && open.questions.size === 0}
  tabindex="0"
  bind:this={log}
  onscroll={noteScroll}
  onclickcapture={stayPut}
>
  {#if turnCount > 0}
    <div class="turns" {@attach follow}>
      {#each turns as turn, index (index)}<TurnView {open} {turn} isLast={index === turnCount - 1} />{/each}
    </div>
  {:else if !models.default}
    <EmptyState
      title="Watch a model use your tools"
      text="See which tool it picks, what it sends and what it makes of the result. You need a model first."
    >
      <a href={screenHref('models')}>Set up a model</a>
    </EmptyState>
  {:else if open.toolIds.length > 0}
    <EmptyState
      title="The model has {countOf(open.toolIds.length, 'tool')}"
      text="Ask for something that needs one. To force a tool call, write /use @ and its name."
    />
  {:else if !setup.usesDrafts && !library.all.some(({ status }) => status === 'published')}
    <EmptyState title="No tool is published yet" text="Publish one, or let the model have your drafts.">
      <button class="button" onclick={() => open.editSetup({ usesDrafts: true })}>Use drafts</button>
    </EmptyState>
  {:else}
    <EmptyState title="The model has no tools" text="Select some under Setup, or write /use @ and a name." />
  {/if}
</div>

<style>
  .log {
    flex: 1;
    min-height: 0;
    overflow: auto;
    outline-offset: -2px;
  }

  .turns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1.25rem;
    max-width: var(--chat-width);
    margin: auto;
    padding: var(--gutter);
  }
</style>
