<script lang="ts">
  import { getApp } from '../../ui/common/context.ts';
  import TextField from '../../ui/common/TextField.svelte';
  import { readTypedResult } from './by-hand.ts';
  import type { Question } from './calls.svelte.ts';

  const { question, name, typedKey }: { question: Question; name: string; typedKey: string } = $props();
  const { typed } = getApp().workspace;
  const text = $derived(typed.get(typedKey));
  const result = $derived(readTypedResult(text));

  /** The buttons are about to go, and the focus with them. */
  function answer(isAccepted: boolean, { currentTarget }: { currentTarget: HTMLElement }): void {
    currentTarget.closest<HTMLElement>('[role="log"]')?.focus({ preventScroll: true });
    question.answer({ isAccepted, text });
    typed.set(typedKey, '');
  }
</script>

<div class="stack" data-question>
  {#if question.kind !== 'result'}
    <div class="controls">
      {#if question.kind === 'repeat'}
        <p>This call was interrupted, and may have had its effect already. Let the model run {name} again?</p>
      {:else}
        <p>Let the model run {name} with these arguments?</p>
      {/if}
      <div class="controls">
        <button class="button primary" onclick={(event) => answer(true, event)}>Allow</button>
        <button class="button" onclick={(event) => answer(false, event)}>Decline</button>
      </div>
    </div>
  {:else}
    <p>This tool has no code, so you answer for it.</p>
    <TextField
      label="Result, as JSON or text"
      isJson
      value={text}
      problem={result.ok ? undefined : result.error}
      oninput={(edited) => typed.set(typedKey, edited)}
    />
    <div class="controls">
      <button class="button primary" disabled={!result.ok} onclick={(event) => answer(true, event)}>
        Send the result
      </button>
      <button class="button" onclick={(event) => answer(false, event)}>Send as an error</button>
    </div>
  {/if}
</div>

<style>
  .stack {
    padding: 0.625rem 0.75rem;
    border-top: 1px solid var(--line);
    background: var(--surface);
    overflow-wrap: anywhere;
  }

  .controls {
    align-items: center;
    gap: 0.5rem;
  }

  .controls p {
    flex: 1 1 14rem;
  }
</style>
