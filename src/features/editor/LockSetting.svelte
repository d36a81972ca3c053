<script lang="ts">
  import { countOf } from '../../app/notices.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { Task } from '../../app/task.svelte.ts';
  import { sameJson } from '../../schema/json.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import LoadProgress from '../../ui/common/result/LoadProgress.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const { notices } = getApp().workspace;
  const { lock } = $derived(tool.saved.tool);
  const keys = $derived(Object.keys(lock?.packages ?? {}));
  const updating = new Task<string[]>();
  const problems = $derived(updating.error ?? updating.value?.join('\n'));

  function update(): Promise<void> {
    return updating.restart(async (signal) => {
      const before = lock;
      const found = await tool.lockPackages({ signal, isUpdate: true });
      if (found.length > 0 || signal.aborted) return found;
      if (sameJson(before, lock)) notices.tell('The packages are the newest that fit.');
      else notices.tell('Updated the packages.', () => tool.saved.edit({ lock: before }));
      return found;
    });
  }
</script>

{#if keys.length > 0}
  <div class="stack">
    <details>
      <summary>
        Locked: {Object.values(lock?.imports ?? {}).join(', ')} ({countOf(keys.length, 'package')} in all)
      </summary>
      <p class="code">{keys.join(', ')}</p>
    </details>
    <div class="controls">
      <button class="button" onclick={() => (updating.isRunning ? updating.stop() : update())}>
        {updating.isRunning ? 'Stop' : 'Update the packages'}
      </button>
      {#if updating.isRunning}<LoadProgress />{/if}
    </div>
    {#if problems}<Banner tone="danger" text={problems} />{/if}
  </div>
{/if}

<style>
  details {
    overflow-wrap: anywhere;
  }

  p {
    margin-top: 0.25rem;
    color: var(--text-muted);
  }
</style>
