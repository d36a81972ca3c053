<script lang="ts">
  import { onMount } from 'svelte';
  import { countOf } from '../../app/notices.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { TestRuns } from '../../app/run/test-runs.svelte.ts';
  import { sameJson } from '../../schema/json.ts';
  import { getApp } from '../../ui/common/context.ts';
  import Dialog from '../../ui/common/Dialog.svelte';
  import TaskProgress from '../../ui/common/TaskProgress.svelte';
  import { firstWarningOf } from './expectations.ts';
  import { FINDINGS, Suggestions, type Finding, type Suggestion } from './suggestions.svelte.ts';
  import type { TestsEditor } from './tests-editor.ts';

  const TITLES: Record<Finding, string> = {
    crashes: 'These crash the tool',
    warns: 'These give a warning',
    unknown: 'These could not be tried',
    works: 'These work',
    refused: 'The schema rejects these before the code runs',
  };

  const { tool, editor, onclose }: { tool: OpenTool; editor: TestsEditor; onclose: () => void } = $props();
  const { workspace } = getApp();
  const suggestions = new Suggestions();
  const groups = $derived(Object.groupBy(suggestions.all, ({ finding }) => finding));

  onMount(() => {
    void workspace.attempt('try the cases', () => suggestions.find(tool));
    return () => suggestions.task.stop();
  });

  function keep(suggestion: Suggestion): void {
    const test = suggestions.testFrom(suggestion);
    editor.add(test);
    TestRuns.of(workspace).keep(tool.saved, test, suggestion.run);
  }
</script>

<Dialog title="Edge cases of {tool.saved.tool.name}" width="44rem" {onclose}>
  <p class="hint">
    Each case changes one of the values in Try it. No request is sent: responses come from the latest run, or
    else from the first test.
  </p>
  <TaskProgress task={suggestions.task} label="Cases tried" />
  <p role="status">
    {#if !suggestions.task.isRunning && suggestions.all.length > 0}
      {countOf(suggestions.all.length, 'case')} tried. {groups.crashes?.length ?? 'None'} crashed the tool.
    {/if}
  </p>
  {#each FINDINGS.filter((finding) => groups[finding]) as finding (finding)}
    <section aria-label={TITLES[finding]}>
      <h3 class={finding}>{TITLES[finding]}</h3>
      <ul>
        {#each groups[finding] ?? [] as suggestion (suggestion)}
          {const { name, run, arguments: given } = $derived(suggestion)}
          {const isKept = $derived(editor.tests.some((test) => sameJson(test.arguments, given)))}
          <li>
            <div>
              <p>{name}</p>
              <p class="hint code">
                {(firstWarningOf(run) ?? run.error?.message ?? run.forModel).slice(0, 240)}
              </p>
            </div>
            {#if finding !== 'unknown'}
              <button class="button small" aria-disabled={isKept} onclick={() => isKept || keep(suggestion)}>
                {isKept ? 'Kept' : 'Keep as test'}
              </button>
            {/if}
          </li>
        {/each}
      </ul>
    </section>
  {/each}
</Dialog>

<style>
  h3 {
    margin: 0 0 0.25rem;
    font-size: inherit;
    font-weight: 600;
  }

  .crashes {
    color: var(--danger);
  }

  .warns {
    color: var(--warning);
  }

  ul {
    margin: 0;
    padding: 0;
  }

  li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.75rem;
    padding: 0.375rem 0;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  [aria-disabled='true'] {
    border-color: transparent;
    color: var(--accent);
  }
</style>
