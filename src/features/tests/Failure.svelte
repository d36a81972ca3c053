<script lang="ts">
  import type { LatestTestResult } from '../../app/run/test-runs.svelte.ts';
  import { formatJson } from '../../schema/json.ts';
  import type { Json } from '../../schema/types.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import FramedDiff from '../../ui/common/FramedDiff.svelte';
  import Logs from '../../ui/common/result/Logs.svelte';
  import Stack from '../../ui/common/result/Stack.svelte';
  import { accepted, isTelling } from './expectations.ts';
  import { EXPECTED } from './labels.ts';
  import type { TestsEditor } from './tests-editor.ts';

  interface Props {
    editor: TestsEditor;
    index: number;
    result: LatestTestResult;
    isArchived: boolean;
  }

  const { editor, index, result, isArchived }: Props = $props();
  const { workbench } = getApp().workspace;
  const { run, differences, problem, isOutdated } = $derived(result);

  /** Text of several lines is easier to compare without its escapes. */
  function shown(value: Json | undefined, other: Json | undefined): string {
    if (value === undefined) return '(none)';
    return typeof value === 'string' && typeof (other ?? '') === 'string' ? value : formatJson(value);
  }

  function accept(): void {
    const { expect = {}, fixtures = {} } = editor.tests[index] ?? {};
    editor.change(index, { expect: accepted(expect, fixtures, result) });
  }
</script>

{#if problem}<Banner tone="danger" text={problem} />{/if}
{#each differences as { field, expected, actual } (field)}
  {#if field === 'error' && expected === undefined}
    <Banner
      tone="danger"
      text="It failed{run.error?.line ? ` on line ${run.error.line}` : ''}{run.error?.file
        ? ` of ${run.error.file}`
        : ''}: {run.error?.message}"
    />
    {#if run.error?.stack}<Stack error={run.error} toolId={workbench.toolId} />{/if}
  {:else}
    <FramedDiff
      label="Difference: {EXPECTED[field]}"
      sides={[`Expected: ${EXPECTED[field].toLowerCase()}`, 'Got']}
      before={shown(expected, actual)}
      after={shown(actual, expected)}
    />
  {/if}
{/each}
{#each run.warnings as warning, place (place)}<Banner tone="warning" text={warning} />{/each}
{#if run.logs.length > 0}
  <details>
    <summary class="hint">Logs</summary>
    <Logs logs={run.logs} toolId={workbench.toolId} />
  </details>
{/if}
{#if !problem && isTelling(run) && !isOutdated}
  <button class="button" disabled={isArchived} onclick={accept}>Accept the new result</button>
{/if}
