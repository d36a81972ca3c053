<script lang="ts">
  import type { ServerQuestion } from '../../app/servers/questions.svelte.ts';
  import { formatJson } from '../../schema/json.ts';
  import { revealHidden } from '../../tool/hidden-characters.ts';
  import Dialog from '../../ui/common/Dialog.svelte';
  import InputDialog from './InputDialog.svelte';

  const { question }: { question: ServerQuestion } = $props();
</script>

{#if question.kind === 'input'}
  <InputDialog request={question} onanswer={(answer) => question.answer(answer)} />
{:else}
  <Dialog
    title="Let {question.asker} call {question.toolName}?"
    width="32rem"
    cancelLabel="Decline"
    onclose={() => question.answer({ action: 'decline' })}
  >
    <p>
      {question.host} does not mark this tool as read-only, so a call may change or delete something.
      {#if question.values === undefined}Your answer holds for every call of it that {question.asker} will make
        now.{/if}
    </p>
    {#if question.values !== undefined}<pre class="code card">{revealHidden(
          formatJson(question.values),
        )}</pre>{/if}
    {#snippet actions()}
      <button class="button primary" onclick={() => question.answer({ action: 'accept' })}>Allow</button>
    {/snippet}
  </Dialog>
{/if}

<style>
  pre {
    margin: 0;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
