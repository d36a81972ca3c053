<script lang="ts">
  import type { Evaluation } from '../../../agent/evaluation/evaluation.ts';
  import Section from '../../../ui/common/Section.svelte';
  import { VERSIONS, reportArms, summaryOf } from '../report.ts';
  import type { Runs } from '../runs.svelte.ts';
  import Comparison from './Comparison.svelte';
  import ConfusionChart from './ConfusionChart.svelte';
  import Mistakes from './Mistakes.svelte';
  import Rates from './Rates.svelte';
  import Unanswered from './Unanswered.svelte';

  const { evaluation, runs }: { evaluation: Evaluation; runs: Runs } = $props();
  const isRunning = $derived(runs.active?.id === evaluation.id);
  const arms = $derived(reportArms(evaluation));
  let chosenArm = $state<number>();
  const armIndex = $derived(
    chosenArm ??
      Math.max(
        0,
        arms.findIndex(({ version, answers }) => version === 'draft' && answers.length > 0),
      ),
  );
  const answers = $derived(arms[armIndex]?.answers ?? []);
</script>

{#if !isRunning}
  <Unanswered {evaluation} {runs} />
  <!-- A conclusion that is watched as it changes invites stopping when it looks good. -->
  <Comparison {evaluation} {arms} />
{/if}

<Section title="Rates" hint={summaryOf(evaluation)}>
  <Rates {arms} />
  <p class="hint">
    Ranges are 95% confidence intervals. Repeats of a prompt count as one case, so only more cases narrow
    them. Arguments are judged where the right tool was called.
  </p>
</Section>

{#if arms.length > 1}
  <label class="controls">
    <span class="label">Details of</span>
    <select class="input" bind:value={() => armIndex, (index) => (chosenArm = index)}>
      {#each arms as { modelLabel, version }, index (index)}
        <option value={index}>{modelLabel}, {VERSIONS[version].toLowerCase()}</option>
      {/each}
    </select>
  </label>
{/if}
{#if answers.length > 0}
  <Section title="Which tool was called" hint="Answers, by the tool that was expected. Mix-ups are in red.">
    <ConfusionChart {answers} />
  </Section>
  <Section title="Wrong answers"><Mistakes {answers} /></Section>
{/if}

<style>
  .controls {
    align-items: center;
  }

  select.input {
    width: auto;
    max-width: 100%;
  }
</style>
