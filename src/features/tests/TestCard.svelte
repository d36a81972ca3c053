<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Play from '@lucide/svelte/icons/play';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import type { LatestTestResult } from '../../app/run/test-runs.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import { formatDuration } from '../../ui/common/format.ts';
  import TestMark from '../../ui/common/TestMark.svelte';
  import Failure from './Failure.svelte';
  import TestFields from './TestFields.svelte';
  import type { TestsEditor } from './tests-editor.ts';

  interface Props {
    tool: OpenTool;
    editor: TestsEditor;
    index: number;
    name: string;
    result: LatestTestResult | undefined;
    isOpen: boolean;
    /** Absent while it cannot be run. */
    onrun: (() => unknown) | undefined;
    onremove: () => void;
  }

  let { tool, editor, index, name, result, isOpen = $bindable(), onrun, onremove }: Props = $props();
  const { workbench } = getApp().workspace;
  const passed = $derived(result?.isOutdated ? undefined : result?.passed);
  const isArchived = $derived(tool.saved.status === 'archived');

  function useInTryIt(): void {
    tool.tryIt.setText(editor.textOf(index, 'arguments'));
    workbench.pane = 'try';
  }
</script>

<div class="card" role="group" aria-label="Test {name}">
  <div class="head">
    <button class="toggle" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
      <ChevronRight size={14} />
      <TestMark {passed} label={passed === undefined ? 'Not run' : passed ? 'Passed' : 'Failed'} />
      <span class="truncate">{name}</span>
    </button>
    {#if result}
      <span class="hint">
        {result.isOutdated ? 'before your last edit' : formatDuration(result.run.durationMs)}
      </span>
    {/if}
    <button
      class="button quiet icon"
      aria-label="Run this test"
      title="Run this test"
      aria-disabled={!onrun}
      onclick={onrun}
    >
      <Play size={14} />
    </button>
  </div>
  {#if isOpen}
    <div class="stack body">
      {#if result && !result.passed}<Failure {editor} {index} {result} {isArchived} />{/if}
      <fieldset class="stack" disabled={isArchived}>
        <TestFields {editor} {index} run={result?.run} />
      </fieldset>
      <div class="controls">
        <button class="button small" onclick={useInTryIt}>Use in Try it</button>
        <button class="button small" disabled={isArchived} onclick={onremove}>Delete test…</button>
      </div>
    </div>
  {/if}
</div>

<style>
  .card {
    padding: 0;
  }

  .head,
  .toggle {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }

  .head {
    padding: 0.125rem 0.25rem 0.125rem 0;
  }

  .toggle {
    flex: 1;
    min-width: 0;
    height: var(--control-height);
    padding-left: 0.5rem;
    border-radius: var(--radius);
    font-weight: 500;

    & > :global(svg) {
      flex: none;
      color: var(--text-muted);
    }

    &[aria-expanded='true'] > :global(svg) {
      rotate: 90deg;
    }
  }

  [aria-disabled='true'] {
    opacity: 0.5;
  }

  .body {
    padding: 0.75rem;
    border-top: 1px solid var(--line);
  }
</style>
