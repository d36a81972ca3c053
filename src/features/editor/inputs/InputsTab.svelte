<script lang="ts">
  import type { OpenTool } from '../../../app/open-tool/open-tool.svelte.ts';
  import { describeProblem } from '../../../schema/json-text.ts';
  import { hiddenRootKeywords } from '../../../schema/rows/hidden-keywords.ts';
  import Banner from '../../../ui/common/Banner.svelte';
  import CommandButton from '../../../ui/common/CommandButton.svelte';
  import { getApp } from '../../../ui/common/context.ts';
  import CopyButton from '../../../ui/common/CopyButton.svelte';
  import Editor from '../../../ui/common/editor/Editor.svelte';
  import EmptyState from '../../../ui/common/EmptyState.svelte';
  import Segmented from '../../../ui/common/Segmented.svelte';
  import MetadataInputs from './MetadataInputs.svelte';
  import Rows from './Rows.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const { inputs, saved } = $derived(tool);
  const app = getApp();
  const { followsCode, schemaProblem } = $derived(
    tool.review.findings ?? { followsCode: false, schemaProblem: undefined },
  );
  const isArchived = $derived(saved.status === 'archived');
  const isAi = $derived(saved.tool.language === 'instruction');
  const hidden = $derived(hiddenRootKeywords(saved.tool.inputSchema));
  const isLocked = $derived(isArchived || followsCode || !inputs.isReady);

  $effect(() => {
    if (!inputs.isReady) void app.workspace.attempt('load the inputs', () => inputs.prepare());
  });
</script>

<div class="bar">
  <p class="hint">
    {#if followsCode}
      These follow the code. Change them there.
    {:else if inputs.view === 'rows' && isAi}
      A model fills these in. In the instruction, each name stands for its value.
    {:else if inputs.view === 'rows'}
      A model fills these in. Your code reads each as a parameter, or as a variable such as <code>city</code>
      or <code>$city</code>.
    {:else}
      The schema that a model is sent. Edit it, or paste one.
    {/if}
  </p>
  {#if inputs.view === 'schema'}<CopyButton label="Copy the schema" text={() => inputs.text} />{/if}
  {#if !followsCode && !isAi}<CommandButton command={app.commands.parse} />{/if}
  <Segmented
    label="Show inputs as"
    options={{ rows: 'Rows', schema: 'JSON Schema' }}
    bind:value={inputs.view}
  />
</div>

{#if inputs.view === 'schema'}
  <Editor
    label="JSON Schema"
    documentId="{saved.id}:schema"
    language="json"
    value={inputs.text}
    problem={inputs.textProblem}
    isReadOnly={isLocked}
    onchange={(text, isPaste) => inputs.setText(text, isPaste)}
  />
  {#if inputs.textProblem}
    <Banner tone="danger" text={describeProblem(inputs.textProblem)} />
  {:else if inputs.wasConverted}
    <Banner tone="info" text="Converted to a standard JSON Schema." />
  {/if}
{:else if inputs.textProblem}
  <EmptyState title="The schema text is unfinished" text={describeProblem(inputs.textProblem)}>
    <button class="button primary" onclick={() => (inputs.view = 'schema')}>Finish it</button>
    <button class="button" onclick={() => inputs.discardText()}>Go back to the last valid schema</button>
  </EmptyState>
{:else}
  <div class="sheet">
    <div class="stack">
      {#if inputs.rows.length === 0}
        <p class="hint">
          This tool has no inputs yet. Add them here{isAi ? '' : ', or let Parse read them from the code'}.
        </p>
      {/if}
      <fieldset disabled={isLocked}>
        <Rows
          rows={inputs.rows}
          problems={inputs.rowProblems}
          kind="input"
          onchange={(rows, removed) => inputs.setRows(rows, removed)}
        />
      </fieldset>
      {#if hidden.length > 0}<p class="hint">Also in the JSON Schema, and kept: {hidden.join(', ')}</p>{/if}
    </div>
    {#if !isAi || tool.declarations.metadataRows.length > 0}
      <fieldset disabled={isArchived}><MetadataInputs declarations={tool.declarations} /></fieldset>
    {/if}
  </div>
{/if}
{#if inputs.removal?.name}
  {const { name, before } = $derived(inputs.removal)}
  <Banner tone="info" text="Removed {name}.">
    <button class="button small" onclick={() => inputs.setRows(before)}>Undo</button>
  </Banner>
{/if}
{#if schemaProblem && !inputs.textProblem}<Banner tone="danger" text={schemaProblem} />{/if}

<style>
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem;
    padding: 0.625rem var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  .bar p {
    flex: 1 1 12rem;
  }

  code {
    font-size: inherit;
  }
</style>
