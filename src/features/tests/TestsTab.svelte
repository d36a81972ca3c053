<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Plus from '@lucide/svelte/icons/plus';
  import Wand from '@lucide/svelte/icons/wand-sparkles';
  import { countOf } from '../../app/notices.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { screenHref } from '../../app/router.svelte.ts';
  import { TestRuns, testsOf } from '../../app/run/test-runs.svelte.ts';
  import { serverOf } from '../../tool/server.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import TaskProgress from '../../ui/common/TaskProgress.svelte';
  import { whenSettled } from '../../ui/common/when-settled.svelte.ts';
  import SuggestDialog from './SuggestDialog.svelte';
  import TestCard from './TestCard.svelte';
  import { TestsEditor } from './tests-editor.ts';

  const { tool }: { tool: OpenTool } = $props();
  const { workspace } = getApp();
  const runs = TestRuns.of(workspace);
  const { saved, tryIt } = $derived(tool);
  const editor = $derived(new TestsEditor(saved));
  const task = $derived(runs.taskFor(saved.id));
  const results = $derived(runs.results(saved));
  const isArchived = $derived(saved.status === 'archived');
  const isCode = $derived(saved.tool.language !== undefined && saved.tool.language !== 'instruction');
  let openIndex = $state<number>();
  let isSuggesting = $state(false);

  const summary = $derived.by(() => {
    const current = results.filter((result) => result?.isOutdated === false);
    const passed = current.filter((result) => result?.passed).length;
    const counts = { passed, failed: current.length - passed, 'not run': results.length - current.length };
    return Object.entries(counts)
      .flatMap(([label, count]) => (count > 0 ? `${count} ${label}` : []))
      .join(', ');
  });

  whenSettled(
    () => results,
    () => runs.mark(saved),
  );

  function run(only?: number): Promise<void> {
    return workspace.attempt('run the tests', async () => {
      await workspace.catchUp(saved.id);
      await tool.followCode();
      await runs.run(
        task,
        testsOf(saved).filter(({ index }) => only === undefined || index === only),
      );
      const firstFailure = results.findIndex((result) => result?.passed === false);
      if (only === undefined && firstFailure >= 0) openIndex = firstFailure;
    });
  }

  function add(): void {
    editor.add({ name: '', arguments: tryIt.values.ok ? tryIt.values.value : {}, expect: {} });
    openIndex = editor.tests.length - 1;
  }

  function askToRemove(index: number, name: string): void {
    function action(): void {
      editor.remove(index);
      openIndex = undefined;
    }
    const text = 'This deletes its arguments, fixtures and expectations.';
    workspace.confirm(`Delete "${name}"?`, text, action);
  }
</script>

{#if !runs.canRun(saved)}
  <Banner tone="info" text="An AI tool's tests need a model.">
    <a href={screenHref('models')}>Set one up</a>
  </Banner>
{/if}
<div class="sheet">
  <div class="stack">
    <div class="controls">
      <button
        class="button"
        disabled={editor.tests.length === 0 || !runs.canRun(saved)}
        aria-disabled={task.isRunning || undefined}
        onclick={() => task.isRunning || run()}
      >
        <Play size={14} />Run {countOf(editor.tests.length, 'test')}
      </button>
      <button class="button quiet" disabled={isArchived} onclick={add}><Plus size={14} />Add test</button>
      {#if isCode}
        <button class="button quiet" disabled={isArchived} onclick={() => (isSuggesting = true)}>
          <Wand size={14} />Suggest tests
        </button>
      {/if}
      <p class="hint" role="status" aria-label="Test results">{task.isRunning ? '' : summary}</p>
    </div>
    <TaskProgress {task} label="Tests run" />

    {#each editor.tests as test, index (index)}
      {const name = $derived(test.name || `Test ${index + 1}`)}
      <TestCard
        {tool}
        {editor}
        {index}
        {name}
        result={results[index]}
        bind:isOpen={() => openIndex === index, (isOpen) => (openIndex = isOpen ? index : undefined)}
        onrun={task.isRunning || !runs.canRun(saved) ? undefined : () => run(index)}
        onremove={() => askToRemove(index, name)}
      />
    {:else}
      <EmptyState
        title="No tests yet"
        text="Run the tool in Try it, then press Save as test. Tests are stored in the tool's file, and {serverOf(
          saved.tool,
        )
          ? 'call the real server'
          : 'need no network'}."
      />
    {/each}
  </div>
</div>

{#if isSuggesting}<SuggestDialog {tool} {editor} onclose={() => (isSuggesting = false)} />{/if}

<style>
  .controls {
    align-items: center;
    column-gap: 0.25rem;
  }

  p {
    margin-left: auto;
  }
</style>
