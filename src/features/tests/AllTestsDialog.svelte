<script lang="ts">
  import { onMount } from 'svelte';
  import { countOf } from '../../app/notices.svelte.ts';
  import { toolHref } from '../../app/router.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import Dialog from '../../ui/common/Dialog.svelte';
  import TaskProgress from '../../ui/common/TaskProgress.svelte';
  import TestMark from '../../ui/common/TestMark.svelte';
  import { LibraryTests } from './library-tests.svelte.ts';

  /** The tool list marks the rest. */
  const MAX_LISTED = 100;

  /** With no ids, all tools. */
  const { ids }: { ids?: string[] } = $props();
  const { workspace } = getApp();
  const tests = new LibraryTests(workspace);

  onMount(() => {
    void workspace.attempt('run the tests', () => tests.run(ids));
    return () => tests.task.stop();
  });

  function open(event: MouseEvent, toolId: string): void {
    event.preventDefault();
    workspace.dialog = undefined;
    workspace.workbench.go(toolHref(toolId, 'tests'));
  }
</script>

<Dialog title="Tests of {ids ? countOf(ids.length, 'tool') : 'all tools'}" width="34rem">
  <TaskProgress task={tests.task} label="Tests run" />
  <p role="status">
    {#if tests.report}
      {const { passed, failures, notRun, needModel } = $derived(tests.report)}
      {#if passed + failures.length + notRun + needModel === 0}
        No tool has tests yet. Run a tool, then press Save as test.
      {:else}
        {countOf(passed, 'test')} passed and {failures.length || 'none'} failed.
        {#if notRun > 0}{countOf(notRun, 'test')} did not run.{/if}
        {#if needModel > 0}Skipped because there is no model: {countOf(needModel, 'test')} of AI tools.{/if}
      {/if}
    {/if}
  </p>
  {#each tests.report?.failures.slice(0, MAX_LISTED) ?? [] as failure (failure)}
    <p class="failure">
      <TestMark passed={false} label="Failed" />
      <a class="code" href={toolHref(failure.id, 'tests')} onclick={(event) => open(event, failure.id)}>
        {failure.toolName}
      </a>
      <span class="truncate">{failure.name}</span>
    </p>
  {/each}
</Dialog>

<style>
  .failure {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }
</style>
