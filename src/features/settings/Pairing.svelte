<script lang="ts">
  import { onDestroy } from 'svelte';
  import type { BridgeState } from '../../app/bridge/bridge.svelte.ts';
  import { manualHref } from '../../app/router.svelte.ts';
  import { Task } from '../../app/task.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import TextField from '../../ui/common/TextField.svelte';

  const { bridge, onpaired }: { bridge: BridgeState; onpaired: () => unknown } = $props();
  const { workspace } = getApp();
  /** Its progress is the code. */
  const pairing = new Task<undefined, string>();
  let portText = $derived(String(bridge.port));
  const port = $derived(/^\d+$/.test(portText.trim()) ? Number(portText) : 0);
  const problem = $derived(port >= 1 && port <= 65_535 ? undefined : 'Enter a number from 1 to 65535.');
  const code = $derived(pairing.isRunning ? pairing.progress : undefined);

  function pair(event: SubmitEvent): void {
    event.preventDefault();
    if (problem || pairing.isRunning) return;
    void pairing.restart(async (signal, showCode) => {
      await bridge.pair(port, showCode, signal);
      onpaired();
      return undefined;
    });
  }

  onDestroy(() => pairing.clear());
</script>

{#if !bridge.address}
  <form class="stack" onsubmit={pair}>
    <p>
      <a href={manualHref('install')} onclick={() => (workspace.dialog = undefined)}>Install the command</a>,
      run
      <code>toolwright</code> in a terminal, then press Pair. Your browser may ask whether this site may reach apps
      on your computer.
    </p>
    <div class="controls">
      <div class="port">
        <TextField label="Port" value={portText} oninput={(text) => (portText = text)} />
      </div>
      <button class="button primary" aria-disabled={pairing.isRunning || !!problem}>Pair</button>
      {#if pairing.isRunning}
        <button type="button" class="button" onclick={() => pairing.clear()}>Cancel</button>
      {/if}
    </div>
    {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
    <div aria-live="polite" class={{ 'visually-hidden': !pairing.isRunning }}>
      {#if code}
        <p>Type this code in the terminal where <code>toolwright</code> runs, and press Enter there.</p>
        <output class="code" aria-label="Pairing code">{code.slice(0, 3)} {code.slice(3)}</output>
      {:else if pairing.isRunning}
        <p class="hint after-a-moment">Looking for the command…</p>
      {/if}
    </div>
    {#if pairing.error}<Banner tone="danger" text={pairing.error} />{/if}
  </form>
{/if}

<style>
  .port {
    width: 6rem;
  }

  output {
    display: block;
    margin-top: 0.25rem;
    font-size: 1.75rem;
    font-weight: 600;
    letter-spacing: 0.08em;
  }
</style>
