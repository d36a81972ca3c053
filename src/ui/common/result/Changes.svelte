<script lang="ts">
  import type { WorkspaceRun } from '../../../app/run/runner.ts';
  import { own } from '../../../schema/json.ts';
  import JsonTree from './JsonTree.svelte';

  const { run, changed }: Pick<WorkspaceRun, 'run' | 'changed'> = $props();
  const changes = $derived([
    ...changed.context.map((key) => ({ name: `context.${key}`, value: own(run.context, key) })),
    ...changed.stores.map((store) => ({ name: `memory ${store}`, value: own(run.memory, store) })),
  ]);
</script>

{#if changes.length > 0}
  <section aria-label="Changes">
    <p class="hint">Changed by this run</p>
    {#each changes.slice(0, 50) as { name, value } (name)}
      {#if value === undefined}
        <p class="code">{name}: <span class="hint">removed</span></p>
      {:else}
        <JsonTree {name} {value} room={20} />
      {/if}
    {/each}
  </section>
{/if}

<style>
  section {
    padding: 0.625rem var(--gutter) var(--gutter);
    border-top: 1px solid var(--line);
  }
</style>
