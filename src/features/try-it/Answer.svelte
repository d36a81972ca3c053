<script lang="ts">
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import Lazy from '../../ui/common/Lazy.svelte';
  import Outcome from '../../ui/common/result/Outcome.svelte';
  import SaveAsTest from '../../ui/common/SaveAsTest.svelte';
  import { slow } from '../../ui/common/slow.svelte.ts';

  const { tool }: { tool: OpenTool } = $props();
  // The first paint does not wait for it, and the first result need not either.
  const latestRun = import('./LatestRun.svelte');
  latestRun.catch(() => undefined);
  const { tryIt } = $derived(tool);
  const { value: latest, progress: liveLogs } = $derived(tryIt.task);
  const isSlow = slow(() => tryIt.task.isRunning);
</script>

<section aria-label="Answer">
  <Outcome
    run={isSlow.current ? undefined : latest?.run}
    isRunning={isSlow.current}
    isOutdated={tryIt.isOutdated}
  >
    {#if latest && !isSlow.current && latest.run.error?.kind !== 'cancelled'}
      <SaveAsTest made={{ ...latest.recorded, toolId: tool.saved.id }} />
    {/if}
  </Outcome>
  {#if isSlow.current && liveLogs}
    <Lazy
      module={import('../../ui/common/result/Logs.svelte')}
      props={{ logs: liveLogs, toolId: tool.saved.id, followsEnd: true }}
      what="The logs"
    />
  {/if}
  <!-- Hidden and not removed, so that the chosen tab outlasts a slow run. -->
  <div class="latest" hidden={isSlow.current}>
    {#if latest}
      <Lazy module={latestRun} props={{ tool, latest }} what="The result" />
    {:else}
      <EmptyState
        title="No run yet"
        text="Press Run to see the result, the logs and what a model would be sent."
      />
    {/if}
  </div>
</section>

<style>
  section,
  .latest {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    background: var(--surface-sunken);
  }
</style>
