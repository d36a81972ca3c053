<script lang="ts">
  import { bridgeOf } from '../../app/bridge/bridge.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { requestMatcher } from '../../app/run/recording.ts';
  import type { WorkspaceRun } from '../../app/run/runner.ts';
  import { curlCommand, pastedResponse } from '../../text/curl/by-hand.ts';
  import { getApp } from '../../ui/common/context.ts';
  import CopyTextButton from '../../ui/common/CopyTextButton.svelte';
  import Dialog from '../../ui/common/Dialog.svelte';
  import TextField from '../../ui/common/TextField.svelte';

  const { tool, exchange }: { tool: OpenTool; exchange: WorkspaceRun['exchanges'][number] } = $props();
  const { request, isBridged } = $derived(exchange);
  const { workspace } = getApp();
  const bridge = bridgeOf(workspace);
  let isPasting = $state(false);
  let text = $state('');

  function use(): void {
    workspace.hosts.paste(tool.saved.id, { ...requestMatcher(request), ...pastedResponse(text) });
    isPasting = false;
    runAgain();
  }

  function runAgain(): void {
    void workspace.attempt('run the tool', () => tool.run());
  }

  function runThroughBridge(): void {
    bridge.carriesRequests = true;
    runAgain();
  }
</script>

<section class="stack" aria-label="Make the request by hand">
  {#if isBridged}
    <p>
      This request went through the bridge, so CORS is not the cause. To compare, make it in a terminal. You
      can paste what that prints, and continue with it.
    </p>
  {:else}
    <p>
      Many APIs do not allow cross-origin requests (CORS). The bridge sends them from your computer, where
      CORS does not apply.
      {#if bridge.address && !bridge.isConnected}Run <code>toolwright</code> in a terminal to start it.{/if}
    </p>
    {#if bridge.isConnected}
      <button class="button primary" onclick={runThroughBridge}>Run through the bridge</button>
    {:else if !bridge.address}
      <button class="button" onclick={() => (workspace.dialog = { kind: 'bridge' })}>
        Set up the bridge…
      </button>
    {/if}
    <p>Or make the request in a terminal, and paste what it prints.</p>
  {/if}
  <div class="controls">
    <CopyTextButton label="Copy as curl" text={curlCommand(request)} />
    <button class="button" onclick={() => (isPasting = true)}>Paste the response</button>
  </div>
  <p class="hint">The curl command holds the real values of any secrets that the request carries.</p>
</section>

{#if isPasting}
  <Dialog title="Paste the response" width="36rem" onclose={() => (isPasting = false)}>
    <TextField
      label="Everything that curl printed, or the body alone"
      isJson
      value={text}
      oninput={(typed) => (text = typed)}
    />
    <p class="hint">It answers this request until the tab closes. Save the run as a test to keep it.</p>
    {#snippet actions()}
      <button class="button primary" disabled={!text.trim()} onclick={use}>Run with this response</button>
    {/snippet}
  </Dialog>
{/if}

<style>
  section {
    padding: 0.75rem var(--gutter);
    border-bottom: 1px solid var(--line);
  }
</style>
