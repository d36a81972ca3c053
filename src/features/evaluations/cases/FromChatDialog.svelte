<script lang="ts">
  import { onMount } from 'svelte';
  import { screenHref } from '../../../app/router.svelte.ts';
  import type { Chat } from '../../../storage/chats.ts';
  import { getApp } from '../../../ui/common/context.ts';
  import EmptyState from '../../../ui/common/EmptyState.svelte';
  import { candidatesIn, readChats, type Candidate } from '../cases-from-chat.ts';
  import PickDialog from './PickDialog.svelte';
  import type { SourceProps } from './source.ts';

  const { onadd, onclose }: SourceProps = $props();
  const { workspace } = getApp();
  let chats = $state.raw<Chat[]>();
  let chosen = $state.raw<Chat>();
  let candidates = $state.raw<Candidate[]>();

  function choose(chat: Chat | undefined): Promise<void> {
    chosen = chat;
    candidates = undefined;
    return workspace.attempt('read the conversation', async () => {
      const found = chat && (await candidatesIn(chat, workspace));
      if (chosen === chat) candidates = found;
    });
  }

  onMount(() => {
    void workspace.attempt('read the conversations', async () => {
      chats = await readChats(workspace);
      await choose(chats[0]);
    });
  });
</script>

<PickDialog title="Cases from a conversation" candidates={candidates ?? []} {onadd} {onclose}>
  {#if chats?.length}
    <select class="input" aria-label="Conversation" bind:value={() => chosen, choose}>
      {#each chats as chat (chat.id)}<option value={chat}>{chat.name}</option>{/each}
    </select>
    <p class="hint">
      {#if candidates?.length === 0}
        No prompt here got an answer that can make a case. Pick another conversation.
      {:else}
        Each case expects what the model did first, and so is marked as model-written. Correct any that it got
        wrong.
      {/if}
    </p>
  {:else if chats}
    <EmptyState title="No conversations yet" text="Talk to a model, and its calls can become cases.">
      <a href={screenHref('playground')}>Open the playground</a>
    </EmptyState>
  {/if}
</PickDialog>
