<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Square from '@lucide/svelte/icons/square';
  import { countOf } from '../../app/notices.svelte.ts';
  import MentionField from '../../ui/common/editor/MentionField.svelte';
  import type { OpenChat } from './open-chat.svelte.ts';

  const { open }: { open: OpenChat } = $props();
  let field = $state<{ focus: () => void }>();

  function sendOrStop(): void {
    if (open.isRunning) open.task.stop();
    else void open.send();
    field?.focus();
  }

  /** Other cards may have pushed it out of sight, and it is many tab stops away. */
  function goToQuestion(): void {
    document.querySelector<HTMLElement>('[data-question] :is(textarea, button)')?.focus();
  }

  // On a phone this would bring up the keyboard over the conversation.
  $effect(() => {
    if (matchMedia('(pointer: fine)').matches) field?.focus();
  });
</script>

<div class="composer">
  {#if open.problem}<p class="problem" role="alert">{open.problem}</p>{/if}
  {#if open.questions.size > 0}
    <p class="hint">
      <span role="status">Waiting for your answer to {countOf(open.questions.size, 'call')}.</span>
      <button class="button small" onclick={goToQuestion}>Show</button>
    </p>
  {/if}
  <MentionField
    bind:this={field}
    label="Message"
    placeholder="A message, or @ for a tool"
    allowsDrafts={open.setup.usesDrafts}
    value={open.message}
    onchange={(text) => (open.message = text)}
    onsubmit={() => open.send()}
  />
  <button class={['button', { primary: !open.isRunning }]} onclick={sendOrStop}>
    {#if open.isRunning}<Square size={13} />Stop{:else}<ArrowUp size={15} />Send{/if}
  </button>
</div>

<style>
  .composer {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
    gap: 0.375rem 0.5rem;
    width: 100%;
    max-width: var(--chat-width);
    margin: 0 auto;
    padding: 0.5rem var(--gutter) var(--gutter);
    --field-most: 12rem;
  }

  p {
    display: flex;
    grid-column: 1 / -1;
    align-items: center;
    gap: 0.5rem;
  }

  .composer > button {
    width: 5rem;
    min-height: 2.5rem;
  }
</style>
