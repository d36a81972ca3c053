<script lang="ts">
  import { bridgeOf } from '../../app/bridge/bridge.svelte.ts';
  import type { Dialog } from '../../app/dialogs.ts';
  import { getApp } from '../../ui/common/context.ts';

  /** `back` is this dialog as it now stands. */
  const { back }: { back: () => Dialog } = $props();
  const { workspace } = getApp();
  const bridge = bridgeOf(workspace);
</script>

{#if !bridge.isConnected || !bridge.carriesRequests}
  <div class="controls">
    <button class="button" onclick={() => (workspace.dialog = { kind: 'bridge', back: back() })}>
      Set up the bridge…
    </button>
    <p class="hint checkbox">Through the toolwright command, CORS does not apply and stdio servers work.</p>
  </div>
{/if}
