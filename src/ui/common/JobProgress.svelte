<script lang="ts">
  import type { Job } from '../../app/run/job.svelte.ts';

  const { job, label }: { job: Job; label: string } = $props();
</script>

{#if job.isRunning}
  <div>
    <progress aria-label={label} max={job.total} value={job.done}></progress>
    <span class="hint">{job.done.toLocaleString('en-US')} of {job.total.toLocaleString('en-US')}</span>
    <button class="button small" onclick={() => job.stop()}>Stop</button>
  </div>
{/if}

<style>
  div {
    display: flex;
    align-items: center;
    gap: 0.75rem;
  }

  progress {
    flex: 1;
    min-width: 0;
  }
</style>
