<script lang="ts">
  import { onMount } from 'svelte';
  import type { Pause } from '../../agent/evaluation/back-off.ts';
  import { requestCount, type Evaluation } from '../../agent/evaluation/evaluation.ts';
  import { countOf } from '../../app/notices.svelte.ts';

  const { evaluation, pause }: { evaluation: Evaluation; pause: Pause | undefined } = $props();
  const total = $derived(requestCount(evaluation));
  let now = $state(Date.now());
  const secondsLeft = $derived(Math.ceil(((pause?.until ?? 0) - now) / 1000));

  onMount(() => {
    const timer = setInterval(() => (now = Date.now()), 200);
    return () => clearInterval(timer);
  });
</script>

<progress aria-label="Requests made" max={total} value={evaluation.trials.length}></progress>
<p class="hint">
  {evaluation.trials.length.toLocaleString('en-US')} of {countOf(total, 'request')}.
  <span role="status">
    {#if secondsLeft > 0}{pause?.isRateLimit ? 'The rate limit was reached.' : 'A request failed.'}{/if}
  </span>
  {#if secondsLeft > 0}Trying again in {secondsLeft} s.{/if}
</p>

<style>
  progress {
    width: 100%;
  }
</style>
