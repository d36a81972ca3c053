<script lang="ts">
  import { countOf } from '../../app/notices.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import type { Importer } from './importer.svelte.ts';
  import ImportPreview from './ImportPreview.svelte';

  const PROBLEMS_IN_VIEW = 4;

  const { importer }: { importer: Importer } = $props();
  const { candidates, problems, skipped } = $derived(importer.found);
  const hasTools = $derived(candidates.length > 0);
</script>

{#snippet folded(summary: string, lines: string[])}
  <details class="hint">
    <summary>{summary}</summary>
    <textarea class="input" readonly aria-label={summary} value={lines.join('\n')}></textarea>
  </details>
{/snippet}

{#if problems.length > 0}
  <Banner
    tone={hasTools ? 'warning' : 'danger'}
    text={[
      ...problems.slice(0, PROBLEMS_IN_VIEW),
      ...(hasTools ? ['Only the tools listed below will be imported.'] : []),
    ].join('\n')}
  />
{/if}
{#if problems.length > PROBLEMS_IN_VIEW}
  {@render folded(
    countOf(problems.length - PROBLEMS_IN_VIEW, 'more problem'),
    problems.slice(PROBLEMS_IN_VIEW),
  )}
{/if}
{#if skipped.length > 0}
  {@render folded(`${countOf(skipped.length, 'other file')} in the zip, with no tool`, skipped)}
{/if}
{#if hasTools}<ImportPreview {importer} />{/if}

<style>
  textarea {
    margin-top: 0.375rem;
  }
</style>
