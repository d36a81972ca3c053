<script lang="ts">
  import { onMount } from 'svelte';
  import { countOf } from '../../app/notices.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import type { Obstacle } from '../../app/open-tool/review.svelte.ts';
  import type { Tab } from '../../app/router.svelte.ts';
  import { TestRuns, testsOf } from '../../app/run/test-runs.svelte.ts';
  import { ListTask } from '../../app/task.svelte.ts';
  import { publishTools } from '../../app/tool-actions.ts';
  import type { Tool } from '../../tool/types.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Dialog from '../../ui/common/Dialog.svelte';
  import LoadProgress from '../../ui/common/result/LoadProgress.svelte';
  import TaskProgress from '../../ui/common/TaskProgress.svelte';
  import CodeProblems from './CodeProblems.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const { workspace } = getApp();
  const next = $derived((tool.saved.latestVersion ?? 0) + 1);
  let checked = $state.raw<{ tool: Tool; obstacles: Obstacle[]; warnings: string[] }>();
  const runs = TestRuns.of(workspace);
  const task = new ListTask();
  const results = $derived(checked ? runs.results({ id: tool.saved.id, tool: checked.tool }) : []);
  const failures = $derived(
    results.slice(0, task.done).flatMap((result) => (result?.passed === false ? result.name : [])),
  );

  onMount(() => {
    const closing = new AbortController();
    void workspace.attempt('check the tool', async () => {
      checked = await tool.prepareToPublish(closing.signal);
      const tested = { id: tool.saved.id, tool: checked.tool };
      if (checked.obstacles.length === 0 && runs.canRun(tested)) await runs.run(task, testsOf(tested));
    });
    return () => {
      closing.abort();
      task.stop();
    };
  });

  function show(tab: Tab): void {
    workspace.dialog = undefined;
    workspace.workbench.tab = tab;
  }

  function confirm(): void {
    const frozen = checked?.tool;
    if (frozen)
      void workspace.attempt('publish', () => publishTools(workspace, [{ id: tool.saved.id, tool: frozen }]));
    workspace.dialog = undefined;
  }
</script>

<Dialog title="Publish {tool.saved.tool.name}" width="30rem">
  {#if !checked}
    <p class="hint" role="status">Checking the tool…</p>
    <LoadProgress />
  {:else if checked.obstacles.length > 0}
    {const tab = $derived(checked.obstacles.find((obstacle) => obstacle.tab)?.tab)}
    <p>Fix these first:</p>
    <Banner tone="danger" text={checked.obstacles.map(({ text }) => text).join('\n')}>
      {#if tab}<button class="button small" onclick={() => show(tab)}>Go there</button>{/if}
    </Banner>
  {:else}
    <p role="status">
      The schema is valid, everything is described and the code parses. Publishing freezes the tool{checked
        .tool.files
        ? ' and its files'
        : ''} as version {next}; you can go on editing the draft.
    </p>
    {#if checked.warnings.length > 0}<Banner tone="warning" text={checked.warnings.join('\n')} />{/if}
    <CodeProblems {tool} frozen={checked.tool} />
    {#if task.isRunning}
      <TaskProgress {task} label="Tests run" />
    {:else if failures.length > 0}
      <Banner
        tone="warning"
        text="{failures.length} of {countOf(results.length, 'test')} failed: {failures.join('; ')}"
      >
        <button class="button small" onclick={() => show('tests')}>Show the tests</button>
      </Banner>
    {:else if task.done < results.length}
      <Banner
        tone="warning"
        text="Its tests were not {task.total > 0 ? 'all run' : 'run: no model is set up'}."
      />
    {:else}
      <p class="hint">
        {results.length > 0 ? `${countOf(results.length, 'test')} passed.` : 'It has no tests.'}
      </p>
    {/if}
  {/if}
  {#snippet actions()}
    <button
      class="button primary"
      disabled={checked?.obstacles.length !== 0 || task.isRunning}
      onclick={confirm}
    >
      Publish version {next}{failures.length > 0 ? ' anyway' : ''}
    </button>
  {/snippet}
</Dialog>
