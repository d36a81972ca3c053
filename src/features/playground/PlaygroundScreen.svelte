<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { untrack } from 'svelte';
  import { screenHref } from '../../app/router.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import ScreenHeader from '../../ui/common/ScreenHeader.svelte';
  import Segmented from '../../ui/common/Segmented.svelte';
  import Tabs from '../../ui/common/Tabs.svelte';
  import ChatList from './ChatList.svelte';
  import Composer from './Composer.svelte';
  import { playgroundOf } from './playground.svelte.ts';
  import Setup from './Setup.svelte';
  import { usageOf } from './transcript.ts';
  import Transcript from './Transcript.svelte';
  import { formatUsage } from './usage.ts';

  const { workspace } = getApp();
  const playground = playgroundOf(workspace);
  const { open } = $derived(playground);
  let tab = $state<'setup' | 'chats'>('setup');
  /** Below 1000 px one of the two shows at a time. */
  let pane = $state<'chat' | 'side'>('chat');

  $effect(() => {
    const id = workspace.workbench.itemId;
    untrack(() => void workspace.attempt('open the conversation', () => playground.show(id)));
  });

  function startNew(): void {
    playground.startNew();
    pane = 'chat';
  }
</script>

<div class="screen" data-pane={pane}>
  <div class="head">
    <ScreenHeader title={open?.chat.name || 'Playground'} detail={open && formatUsage(usageOf(open.chat))}>
      <div class="switch">
        <Segmented label="Pane" options={{ chat: 'Chat', side: 'Setup' }} bind:value={pane} />
      </div>
      <button class="button" aria-label="New conversation" onclick={startNew}>
        <Plus size={15} /><span>New <span class="if-room">conversation</span></span>
      </button>
    </ScreenHeader>
  </div>

  <section class="chat" aria-label="Conversation">
    {#if open}
      {#if open.procedure && open.procedureProblems.length > 0}
        <Banner tone="warning" text="The procedure lacks tools. {open.procedureProblems.join(' ')}">
          <a href={screenHref('procedures', open.procedure.id)}>Edit the procedure</a>
        </Banner>
      {:else if open.isProcedureMissing}
        <Banner
          tone="warning"
          text="The procedure was deleted, so the model no longer has its instructions or its tools."
        >
          <button class="button small" onclick={() => open.chooseProcedure(undefined)}>
            Continue without it
          </button>
        </Banner>
      {/if}
      {#key open}<Transcript {open} /><Composer {open} />{/key}
    {:else if playground.isMissing}
      <EmptyState title="This conversation is not in this browser" text="It may have been deleted.">
        <button class="button" onclick={startNew}>Start a new one</button>
      </EmptyState>
    {/if}
  </section>

  <section class="side" aria-label="Setup and conversations">
    <Tabs
      label="Beside the conversation"
      tabs={[
        { value: 'setup', label: 'Setup' },
        { value: 'chats', label: 'Conversations', count: playground.chats.length },
      ]}
      bind:value={tab}
    >
      {#if tab === 'chats'}
        <ChatList {playground} onpick={() => (pane = 'chat')} />
      {:else if open}
        {#key open}<Setup {open} />{/key}
      {/if}
    </Tabs>
  </section>
</div>

<style>
  .screen {
    display: grid;
    flex: 1;
    grid-template: 'head side' auto 'chat side' minmax(0, 1fr) / minmax(0, 1fr) clamp(18.5rem, 26vw, 26rem);
    min-height: 0;
    --chat-width: 50rem;
  }

  .head {
    grid-area: head;
  }

  section {
    display: flex;
    flex-direction: column;
  }

  .chat {
    grid-area: chat;
  }

  .side {
    grid-area: side;
    padding-top: calc(var(--bar-height) - 2.25rem);
    border-left: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  @media (width >= 1000px) {
    .switch {
      display: none;
    }
  }

  @media (width < 1000px) {
    .screen {
      grid-template: 'head' auto 'chat' minmax(0, 1fr) / minmax(0, 1fr);
    }

    .side {
      grid-area: chat;
      padding: 0;
      border: 0;
    }

    [data-pane='chat'] .side,
    [data-pane='side'] .chat {
      display: none;
    }
  }
</style>
