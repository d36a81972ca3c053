<script lang="ts">
  import type { Evaluation } from '../../../agent/evaluation/evaluation.ts';
  import Banner from '../../../ui/common/Banner.svelte';
  import FramedDiff from '../../../ui/common/FramedDiff.svelte';
  import Section from '../../../ui/common/Section.svelte';
  import { changedDefinitions, comparisonsIn, conclusionOf } from '../comparison.ts';
  import { percent, type ArmReport } from '../report.ts';

  const { evaluation, arms }: { evaluation: Evaluation; arms: ArmReport[] } = $props();
  const comparisons = $derived(comparisonsIn(arms));
  const changed = $derived(changedDefinitions(evaluation));
  let showsChanges = $state(false);
</script>

{#if comparisons.length > 0}
  <Section title="Draft against published">
    {#if !changed.draft}
      <Banner tone="info" text="The model was shown the same tools in both, so any difference is chance." />
    {/if}
    {#each comparisons as comparison, index (index)}
      {const { finding, title, text } = $derived(conclusionOf(comparison))}
      {const changes = $derived([...comparison.worse, ...comparison.better])}
      <div class="card {finding}">
        <p><strong>{title}</strong> <span class="hint">{comparison.modelLabel}</span></p>
        <p>{text}</p>
        {#if changes.length > 0}
          <details>
            <summary class="hint">Cases that differ</summary>
            <ul>
              {#each changes as { item, published, draft }, place (place)}
                <li class={draft > published ? 'better' : 'worse'}>
                  <span class="code">{percent(published)}% → {percent(draft)}%</span>{item.prompt}
                </li>
              {/each}
            </ul>
          </details>
        {/if}
      </div>
    {/each}
    {#if changed.draft}
      <details bind:open={showsChanges}>
        <summary class="hint">What changed for the model</summary>
        {#if showsChanges}
          <FramedDiff
            label="Changes to the tools"
            sides={['Published', 'Draft']}
            before={changed.published}
            after={changed.draft}
          />
        {/if}
      </details>
    {/if}
  </Section>
{/if}

<style>
  .card {
    display: grid;
    gap: 0.25rem;
  }

  .better {
    --tone: var(--accent);
  }

  .worse {
    --tone: var(--danger);
  }

  strong,
  .code {
    color: var(--tone, inherit);
  }

  strong {
    margin-right: 0.25rem;
    font-size: 1rem;
  }

  [open] summary {
    margin-bottom: 0.375rem;
  }

  ul {
    padding: 0;
  }

  li {
    display: grid;
    grid-template-columns: 6.5rem minmax(0, 1fr);
    align-items: baseline;
    overflow-wrap: anywhere;
  }
</style>
