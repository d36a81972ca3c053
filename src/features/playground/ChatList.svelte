<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { VList } from '../../ui/common/virtual-list.ts';
  import { countOf } from '../../app/notices.svelte.ts';
  import { screenHref } from '../../app/router.svelte.ts';
  import type { Chat } from '../../storage/chats.ts';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import { formatTime } from '../../ui/common/format.ts';
  import type { Playground } from './playground.svelte.ts';

  const { playground, onpick }: { playground: Playground; onpick: () => void } = $props();
  const { workspace } = getApp();

  function askToDelete({ id, name }: Chat): void {
    const text = `This deletes “${name}”, with its context and its session memory. Its traces stay.`;
    workspace.confirm('Delete the conversation?', text, () => playground.delete(id));
  }
</script>

{#if playground.chats.length === 0}
  <EmptyState title="No conversations yet" text="Send a message, and the conversation is kept here." />
{:else}
  <VList data={playground.chats} getKey={({ id }) => id}>
    {#snippet children(chat)}
      <div class="row">
        <a
          href={screenHref('playground', chat.id)}
          aria-current={chat.id === workspace.workbench.itemId && 'page'}
          onclick={onpick}
        >
          <span class="truncate">{chat.name}</span>
          <span class="hint">{formatTime(chat.updatedAt)} · {countOf(chat.turns.length, 'message')}</span>
        </a>
        <button class="button quiet icon" aria-label="Delete {chat.name}" onclick={() => askToDelete(chat)}>
          <Trash size={14} />
        </button>
      </div>
    {/snippet}
  </VList>
{/if}

<style>
  .row {
    display: flex;
    align-items: center;
    padding-right: 0.5rem;
    border-bottom: 1px solid var(--line);

    &:hover,
    &:has([aria-current='page']) {
      background: var(--surface-hover);
    }
  }

  a {
    display: grid;
    flex: 1;
    padding: 0.4rem 0.25rem 0.4rem var(--gutter);
    outline-offset: -2px;
    color: inherit;
    text-decoration: none;
  }
</style>
