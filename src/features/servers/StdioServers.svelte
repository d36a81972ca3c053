<script lang="ts">
  import { bridgeOf } from '../../app/bridge/bridge.svelte.ts';
  import { causeOf } from '../../app/notices.svelte.ts';
  import { manualHref } from '../../app/router.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';

  const { onpick }: { onpick: (name: string) => void } = $props();
  const bridge = bridgeOf(getApp().workspace);
  const listing = $derived(bridge.connection?.serverNames() ?? []);
</script>

{#await listing then names}
  {#if names.length > 0}
    <div role="group" aria-label="Stdio servers">
      <p class="label">Stdio servers on this computer</p>
      <div class="controls">
        {#each names as name (name)}
          <button class="button code" onclick={() => onpick(name)}>{name}</button>
        {/each}
      </div>
    </div>
  {:else}
    <p class="hint">
      For a stdio server, run <code>toolwright --servers FILE</code>, and it is listed here.
      <a href={manualHref('connect', 'stdio-servers')} target="_blank">How?</a>
    </p>
  {/if}
{:catch error}
  <Banner tone="warning" text={causeOf(error)} />
{/await}

<style>
  .controls {
    gap: 0.375rem;
    margin-top: 0.25rem;
  }
</style>
