<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import type { OpenTool } from '../../workspace/open-tool.svelte.ts';
  import Banner from '../common/Banner.svelte';
  import CommandButton from '../common/CommandButton.svelte';
  import Segmented from '../common/Segmented.svelte';
  import { getApp } from '../context.ts';
  import Editor from '../editor/Editor.svelte';
  import Answer from '../result/Answer.svelte';
  import TableButton from '../table/TableButton.svelte';
  import ArgumentsForm from './ArgumentsForm.svelte';
  import Conversation from './Conversation.svelte';
  import MissingVariables from './MissingVariables.svelte';
  import PythonProgress from './PythonProgress.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const app = getApp();
  const { trial, saved } = $derived(tool);
  const schema = $derived(saved.tool.inputSchema);
</script>

<section aria-label="Try it">
  <div class="header">
    <h2>Try it</h2>
    <span class="name code truncate">{saved.tool.name}</span>
    <Segmented label="Show arguments as" options={{ form: 'Form', json: 'JSON' }} bind:value={trial.view} />
  </div>

  <div class={['arguments', { json: trial.view === 'json' }]}>
    {#if trial.view === 'json'}
      <Editor
        label="Arguments as JSON"
        documentId="{saved.id}:arguments"
        language="json"
        value={trial.text}
        onchange={(text) => trial.setText(text)}
      />
    {:else if trial.values.ok}
      <ArgumentsForm {schema} values={trial.values.value} onchange={(values) => trial.setValues(values)} />
    {/if}
    {#if !trial.values.ok}
      <Banner tone="danger" text={trial.values.error}>
        {#if trial.view === 'form'}
          <button class="button small" onclick={() => (trial.view = 'json')}>Mend the JSON</button>
          <button class="button small" onclick={() => trial.setValues({})}>Clear it</button>
        {/if}
      </Banner>
    {/if}
    <MissingVariables {tool} />
    <Conversation />
  </div>

  <div class="run">
    <CommandButton command={app.commands.run} icon={trial.isRunning ? Square : Play} class="primary" />
    <TableButton {tool} />
    {#if saved.tool.language === 'python'}<PythonProgress />{/if}
    {#if tool.hasUnfinishedInputs || tool.hasUnfinishedLimits}
      <p class="hint">
        Runs without the unfinished edits in {tool.hasUnfinishedInputs ? 'Inputs' : 'Settings'}.
      </p>
    {/if}
  </div>

  <Answer {tool} />
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    height: 100%;
  }

  .header {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
    height: var(--bar-height);
    padding: 0 var(--gutter);
  }

  h2 {
    flex: none;
  }

  .name {
    flex: 1;
    color: var(--text-muted);
  }

  .arguments {
    position: relative;
    display: flex;
    flex: none;
    flex-direction: column;
    max-height: 50%;
    overflow: auto;
  }

  .json {
    height: 38%;
    border-block: 1px solid var(--line);
  }

  .run {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.75rem;
    padding: 0.5rem var(--gutter) 0.75rem;
    border-bottom: 1px solid var(--line);
  }

  .run > :global(.button) {
    min-width: 9rem;
  }

  @media (width >= 800px) {
    .name {
      display: none;
    }
  }
</style>
