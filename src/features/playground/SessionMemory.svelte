<script lang="ts">
  import type { StoredMemory } from '../../storage/types.ts';
  import { getApp } from '../../ui/common/context.ts';
  import JsonTree from '../../ui/common/result/JsonTree.svelte';

  const { sessionId }: { sessionId: string } = $props();
  const { workspace } = getApp();
  const owner = $derived(sessionId);
  let stores = $state.raw<StoredMemory[]>([]);

  $effect(() => {
    const session = { scope: 'session', owner } as const;
    return workspace.watch('memory', 'read the memory', async () => {
      stores = await workspace.data.store.memory(session);
    });
  });
</script>

{#if stores.length > 0}
  <div role="group" aria-label="Session memory">
    <p class="hint">Session memory</p>
    {#each stores as { name, record } (name)}<JsonTree {name} value={record} room={20} />{/each}
  </div>
{/if}
