<script lang="ts">
  import { requestCount, type Evaluation } from '../../../agent/evaluation/evaluation.ts';
  import { failuresOf } from '../../../agent/evaluation/mistakes.ts';
  import { countOf } from '../../../app/notices.svelte.ts';
  import Banner from '../../../ui/common/Banner.svelte';
  import UnlessBusy from '../../../ui/common/UnlessBusy.svelte';
  import type { Runs } from '../runs.svelte.ts';

  const MAX_LISTED = 10;

  const { evaluation, runs }: { evaluation: Evaluation; runs: Runs } = $props();
  const total = $derived(requestCount(evaluation));
  const missing = $derived(total - evaluation.trials.filter(({ answer }) => answer).length);

  const lines = $derived.by(() => {
    const failures = failuresOf(evaluation).map(({ cause, count, cases }) => {
      const numbers = cases.slice(0, MAX_LISTED).map((index) => index + 1);
      const more = cases.length > MAX_LISTED ? ' and more' : '';
      return `${count} failed (case ${numbers.join(', ')}${more}). ${cause}`;
    });
    const unmade = total - evaluation.trials.length;
    return [
      `No answer to ${missing.toLocaleString('en-US')} of ${countOf(total, 'request')}. The rates leave them out.`,
      ...failures.slice(0, MAX_LISTED),
      ...(unmade > 0 ? [`The run ended with ${countOf(unmade, 'request')} to go.`] : []),
    ];
  });
</script>

{#if missing > 0}
  <UnlessBusy work={evaluation} text="This evaluation is still running in another tab.">
    <Banner tone="warning" text={lines.join('\n')}>
      <button class="button" disabled={!!runs.active} onclick={() => runs.run(evaluation)}> Resume </button>
    </Banner>
  </UnlessBusy>
{/if}
