<script lang="ts">
  import type { Answered } from '../../../agent/evaluation/figures.ts';
  import { mistakesOf } from '../../../agent/evaluation/mistakes.ts';
  import { expectedCalls } from '../../../agent/evaluation/suite.ts';
  import { countOf } from '../../../app/notices.svelte.ts';

  const VERDICTS = {
    'wrong-tool': 'Wrong tool',
    'invalid-arguments': 'Invalid arguments',
    'wrong-arguments': 'Wrong arguments',
    passed: 'Passed',
  };
  const STEP = 25;

  const { answers }: { answers: Answered[] } = $props();
  const mistakes = $derived(mistakesOf(answers));
  let limit = $state(STEP);
</script>

{#each mistakes.slice(0, limit) as { index, item, answer, count, outOf }, place (place)}
  <article class="card" aria-label="Case {index + 1}">
    <div class="controls">
      <span class="pill bad">{VERDICTS[answer.verdict]}</span>
      <span class="hint">
        Case {index + 1}{item.modelWritten ? ', model-written' : ''} · {count} of {countOf(outOf, 'answer')}
      </span>
    </div>
    <dl>
      <dt class="hint">Prompt</dt>
      <dd>{item.prompt}</dd>
      <dt class="hint">Expected</dt>
      {#each expectedCalls(item) as { tool, argumentsText }, call (call)}
        <dd class="code">{tool} {argumentsText}</dd>
      {:else}
        <dd>No tool</dd>
      {/each}
      <dt class="hint">Called</dt>
      {#each answer.calls as { name, argumentsText }, call (call)}
        <dd class="code">{name} {argumentsText}</dd>
      {:else}
        <dd>No tool</dd>
      {/each}
      {#if answer.text}
        <dt class="hint">Said</dt>
        <dd>{answer.text}</dd>
      {/if}
      {#if answer.fault}
        <dt class="hint">Error</dt>
        <dd class="fault">{answer.fault}</dd>
      {/if}
    </dl>
  </article>
{:else}
  <p class="hint">None. To learn more, add prompts that sit near the border between two tools.</p>
{/each}
{#if mistakes.length > limit}
  <button class="button" onclick={() => (limit += STEP)}>Show more ({mistakes.length - limit} left)</button>
{/if}

<style>
  .controls {
    align-items: center;
  }

  dl {
    display: grid;
    grid-template-columns: 4rem minmax(0, 1fr);
    align-items: baseline;
    gap: 0.25rem 0.5rem;
    margin: 0.5rem 0 0;
  }

  dd {
    grid-column: 2;
    margin: 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .fault {
    color: var(--danger);
  }
</style>
