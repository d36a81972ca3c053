<script lang="ts">
  import type { ListTask } from '../../app/task.svelte.ts';

  const { task, label }: { task: ListTask; label: string } = $props();
</script>

{#if task.isRunning}
  <div>
    <progress aria-label={label} max={task.total} value={task.done}></progress>
    <span class="hint">{task.done.toLocaleString('en-US')} of {task.total.toLocaleString('en-US')}</span>
    <button class="button small" onclick={() => task.stop()}>Stop</button>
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
