<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import Table from '@lucide/svelte/icons/table';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Editor from '../../ui/common/editor/Editor.svelte';
  import ArgumentsForm from '../../ui/common/form/ArgumentsForm.svelte';
  import Lazy from '../../ui/common/Lazy.svelte';
  import Splitter from '../../ui/common/panes/Splitter.svelte';
  import LoadProgress from '../../ui/common/result/LoadProgress.svelte';
  import Segmented from '../../ui/common/Segmented.svelte';
  import Answer from './Answer.svelte';
  import Conversation from './Conversation.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const app = getApp();
  const { tryIt, saved } = $derived(tool);
  const schema = $derived(saved.tool.inputSchema);

  async function showTable(): Promise<void> {
    await tool.followCode();
    app.workspace.dialog = { kind: 'table', tool };
  }
</script>

<section aria-label="Try it">
  <div class="header">
    <h2>Try it</h2>
    <span class="name code truncate">{saved.tool.name}</span>
    <Segmented label="Show arguments as" options={{ form: 'Form', json: 'JSON' }} bind:value={tryIt.view} />
  </div>

  <div id="arguments-pane" class={['arguments', { json: tryIt.view === 'json' }]}>
    {#if tryIt.view === 'json'}
      <Editor
        label="Arguments as JSON"
        documentId="{saved.id}:arguments"
        language="json"
        value={tryIt.text}
        onchange={(text) => tryIt.setText(text)}
      />
    {:else if tryIt.values.ok}
      <ArgumentsForm {schema} values={tryIt.values.value} onchange={(values) => tryIt.setValues(values)} />
    {/if}
    {#if !tryIt.values.ok}
      <Banner tone="danger" text={tryIt.values.error}>
        {#if tryIt.view === 'form'}
          <button class="button small" onclick={() => (tryIt.view = 'json')}>Fix the JSON</button>
          <button class="button small" onclick={() => tryIt.setValues({})}>Clear it</button>
        {/if}
      </Banner>
    {/if}
    {#if tryIt.missingVariables.length > 0}
      <Lazy module={import('./MissingVariables.svelte')} props={{ tool }} what="The missing variables" />
    {/if}
    <Conversation />
  </div>

  <div class="run">
    <CommandButton command={app.commands.run} icon={tryIt.task.isRunning ? Square : Play} class="primary" />
    <button class="button quiet" onclick={() => app.workspace.attempt('open the table view', showTable)}>
      <Table size={15} />{tool.table?.task.isRunning ? 'Table is running…' : 'Run on a table'}
    </button>
    <LoadProgress />
    {#if tool.hasUnfinishedInputs || tool.hasUnfinishedLimits}
      <p class="hint">
        Runs without the unfinished edits in {tool.hasUnfinishedInputs ? 'Inputs' : 'Settings'}.
      </p>
    {/if}
    <Splitter pane="arguments" />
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
    height: var(--chosen-height, auto);
    max-height: var(--chosen-height, 50%);
    overflow: auto;
  }

  .json {
    height: var(--chosen-height, 38%);
    border-block: 1px solid var(--line);
  }

  .run {
    position: relative;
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

    .arguments {
      /* It has no value until the pane is resized. */
      --chosen-height: clamp(4rem, var(--arguments-size), 100% - 16rem);
    }
  }
</style>
