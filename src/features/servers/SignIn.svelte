<script lang="ts">
  import { redirectUrl } from '../../app/servers/sign-in-callback.ts';
  import SharedOriginWarning from '../../ui/common/SharedOriginWarning.svelte';
  import TextField from '../../ui/common/TextField.svelte';
  import type { Connector } from './connector.svelte.ts';

  const { connector }: { connector: Connector } = $props();
  const client = $derived(connector.ownClient);
</script>

<div class="stack">
  <button class="button primary" onclick={() => connector.signIn()}>Sign in…</button>
  <details>
    <summary class="hint">Use an OAuth client that you registered</summary>
    <div class="stack">
      <p class="hint">Some services ask for this. Give them the redirect URL <code>{redirectUrl()}</code>.</p>
      <TextField label="Client ID" value={client.id} oninput={(text) => (client.id = text)} />
      <TextField
        label="Client secret (optional)"
        isMasked
        value={client.secret}
        oninput={(text) => (client.secret = text)}
      />
    </div>
  </details>
  <SharedOriginWarning />
</div>
