<script lang="ts">
  import type { Run } from '../../tool/types.ts';
  import Content from '../../ui/common/result/Content.svelte';
  import LongText from '../../ui/common/result/LongText.svelte';

  const PREVIEW_LENGTH = 300;
  const PREVIEW_LINES = 3;

  interface Props {
    argumentsText: string;
    /** The person is asked about the arguments, and so must see more of them. */
    isInQuestion: boolean;
    /** Without it, only the arguments show. */
    run: Run | undefined;
  }

  const { argumentsText, isInQuestion, run }: Props = $props();

  function firstLines(lines: string[]): string {
    const rest = lines.length - PREVIEW_LINES;
    return lines.slice(0, PREVIEW_LINES).join('\n') + (rest > 0 ? `\n… and ${rest} more` : '');
  }
</script>

<dl>
  <dt class="hint">Arguments</dt>
  <dd class="code"><LongText text={argumentsText || '{}'} step={isInQuestion ? 5000 : PREVIEW_LENGTH} /></dd>
  {#if run}
    <dt class="hint">Model sees</dt>
    <dd class="code"><LongText text={run.forModel} step={PREVIEW_LENGTH} /></dd>
    {#if run.content}<dd class="attachments"><Content content={run.content} /></dd>{/if}
    {#if Object.keys(run.artifacts).length > 0}
      <dt class="hint">Artifacts</dt>
      <dd class="code"><LongText text={JSON.stringify(run.artifacts)} step={PREVIEW_LENGTH} /></dd>
    {/if}
    {#if run.logs.length > 0}
      <dt class="hint">Logs</dt>
      <dd class="code">
        <LongText text={firstLines(run.logs.map(({ message }) => message))} step={PREVIEW_LENGTH} />
      </dd>
    {/if}
    {#if run.warnings.length > 0}
      <dt class="hint">Warnings</dt>
      <dd class="warnings"><LongText text={firstLines(run.warnings)} step={PREVIEW_LENGTH} /></dd>
    {/if}
  {/if}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: 4.5rem minmax(0, 1fr);
    align-items: baseline;
    gap: 0.125rem 0.625rem;
    margin: 0;
    padding: 0 0.75rem 0.5rem;
  }

  dt {
    white-space: nowrap;
  }

  dd {
    margin: 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .attachments {
    grid-column: 2;
    white-space: normal;
  }

  .warnings {
    color: var(--warning);
    font-size: var(--text-small);
  }
</style>
