<script lang="ts">
  import { tick } from 'svelte';
  import { bridgeOf } from '../../app/bridge/bridge.svelte.ts';
  import { manualHref } from '../../app/router.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import Pairing from './Pairing.svelte';

  const { workspace } = getApp();
  const bridge = bridgeOf(workspace);
  let panel = $state<HTMLElement>();
  const status = $derived.by(() => {
    if (bridge.isConnected) return { text: 'Connected', tone: 'good' };
    if (!bridge.address) return { text: 'Not paired', tone: '' };
    return { text: bridge.obstacle ? 'Not connected' : 'Connecting', tone: 'caution' };
  });

  /** The button that was pressed has gone with its step. */
  async function keepFocus(): Promise<void> {
    await tick();
    panel?.querySelector<HTMLElement>('input, button')?.focus();
  }

  function unpair(): void {
    bridge.unpair();
    void keepFocus();
  }
</script>

<div class="stack" bind:this={panel}>
  <p class="status" role="status">
    <span class="pill {status.tone}">{status.text}</span>
    <span>
      {bridge.isConnected ? `The toolwright command is running on port ${bridge.port}.` : bridge.problem}
    </span>
  </p>
  {#if bridge.address}
    <div>
      <label class="checkbox">
        <input type="checkbox" bind:checked={bridge.carriesRequests} />Send tools' requests through the bridge
      </label>
      <p class="hint">
        Turn this off for an API that only your browser can reach, such as one on your company's network.
      </p>
    </div>
    {#if !bridge.isServed}<button class="button" onclick={unpair}>Unpair</button>{/if}
  {/if}
  <Pairing {bridge} onpaired={keepFocus} />
  <p class="hint">
    <a href={manualHref('bridge')} onclick={() => (workspace.dialog = undefined)}>How the bridge works</a>
  </p>
</div>

<style>
  .status {
    display: flex;
    align-items: baseline;
    gap: 0.5rem;
    padding-top: 0.25rem;
  }
</style>
