<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { toolHref } from '../../app/router.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import { formatTime } from '../../ui/common/format.ts';
  import LongText from '../../ui/common/result/LongText.svelte';
  import Outcome from '../../ui/common/result/Outcome.svelte';
  import RunView from '../../ui/common/result/RunView.svelte';
  import SaveAsTest from '../../ui/common/SaveAsTest.svelte';
  import { slow } from '../../ui/common/slow.svelte.ts';
  import type { Trace, TraceLog } from './trace-log.svelte.ts';

  const { log, trace }: { log: TraceLog; trace: Trace } = $props();
  const { workspace } = getApp();
  const isSlow = slow(() => log.task.isRunning);
  const runAgain = (): Promise<void> => workspace.attempt('run it again', () => log.runAgain(trace));

  /** On a phone the trace takes the place of the list, and of the row that had the focus. */
  function takeHiddenFocus(link: HTMLElement): void {
    if (document.activeElement?.checkVisibility() === false) link.focus();
  }
</script>

<div class="head">
  <div>
    <h2 class="code truncate">
      <a {@attach takeHiddenFocus} href={toolHref(trace.toolId)}>{trace.toolName}</a>
    </h2>
    <p class="hint">
      {formatTime(trace.time)} · {trace.caller} · {trace.version ? `version ${trace.version}` : 'draft'}
    </p>
  </div>
  <button
    class="button"
    title="With the same arguments, and the tool as it is now"
    disabled={trace.argumentsText === undefined}
    onclick={() => (log.task.isRunning ? log.task.stop() : runAgain())}
  >
    {log.task.isRunning ? 'Stop' : 'Run again'}
  </button>
  <button class="button quiet icon" aria-label="Close the trace" onclick={() => log.go()}>
    <X size={16} />
  </button>
</div>
<Outcome run={trace.run} isRunning={isSlow.current} isOutdated={false}>
  <SaveAsTest traceId={trace.id} />
</Outcome>
<RunView run={trace.run} toolId={trace.toolId} replies={trace.replies}>
  {#if trace.run.arguments === undefined && trace.argumentsText !== undefined}
    <div class="sent">
      <p class="hint">The arguments as sent</p>
      <pre><LongText text={trace.argumentsText} step={5000} /></pre>
    </div>
  {/if}
</RunView>

<style>
  .head {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    gap: 0.375rem;
    padding: 0.5rem 0.5rem 0 var(--gutter);
  }

  .sent {
    padding: 0.625rem var(--gutter);
  }
</style>
