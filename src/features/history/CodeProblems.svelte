<script lang="ts">
  import { onDestroy, tick } from 'svelte';
  import { causeOf, countOf } from '../../app/notices.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { describeProblem, findProblems, type Problem } from '../../language/check.ts';
  import { fileEntryOf } from '../../tool/entry.ts';
  import type { Tool } from '../../tool/types.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';

  const MAX_LISTED = 8;

  /** Publishing does not wait for this check, and no problem stops it. */
  const { tool, frozen }: { tool: OpenTool; frozen: Tool } = $props();
  const { workspace } = getApp();
  const closing = new AbortController();
  onDestroy(() => closing.abort());

  function summary(problems: Problem[]): string {
    const rest = problems.length > MAX_LISTED ? [`And ${problems.length - MAX_LISTED} more.`] : [];
    const listed = problems.slice(0, MAX_LISTED).map(describeProblem);
    return [`The code has ${countOf(problems.length, 'problem')}:`, ...listed, ...rest].join('\n');
  }

  async function show({ file, line }: Problem): Promise<void> {
    const [opened, entry] = [tool, fileEntryOf(frozen)];
    workspace.dialog = undefined;
    // The dialog gives the focus back as it closes.
    await tick();
    if (file !== undefined && file !== entry?.path) return workspace.workbench.openFile(file, line);
    workspace.workbench.tab = 'code';
    opened.lineToShow = line;
  }
</script>

{#await findProblems(frozen, closing.signal)}
  <p class="hint after-a-moment">Checking the code for problems…</p>
{:then problems}
  {#if problems[0]}
    {const first = $derived(problems[0])}
    <Banner tone="warning" text={summary(problems)}>
      <button class="button small" onclick={() => show(first)}>Go to the first</button>
    </Banner>
  {/if}
{:catch error}
  <p class="hint">The code was not checked for problems. {causeOf(error)}</p>
{/await}
