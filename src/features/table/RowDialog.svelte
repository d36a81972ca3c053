<script lang="ts">
  import type { RowResult } from '../../text/table/results.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import Dialog from '../../ui/common/Dialog.svelte';
  import Outcome from '../../ui/common/result/Outcome.svelte';
  import RunView from '../../ui/common/result/RunView.svelte';

  const { result, toolId, onclose }: { result: RowResult; toolId: string; onclose: () => void } = $props();
  const { row, run, arguments: given } = $derived(result);
  const title = $derived(`Row ${row.number}${row.line === row.number ? '' : ` (line ${row.line})`}`);
</script>

<Dialog {title} width="44rem" {onclose}>
  {#if run}
    <div>
      <Outcome {run} isRunning={false} isOutdated={false} />
      <RunView {run} {toolId} />
    </div>
  {:else if given.ok}
    <Banner tone="info" text="This row has not been run yet." />
  {:else}
    <Banner tone="danger" text={given.error} />
    <p class="hint">
      The tool was not called. Fix the row under Table or in its file, then run the failed rows again.
    </p>
  {/if}
</Dialog>

<style>
  div {
    display: flex;
    flex-direction: column;
    height: min(26rem, 70dvh);
    margin: -0.5rem calc(var(--gutter) * -1) 0;
  }
</style>
