<script lang="ts">
  import { formatJson } from '../../schema/json.ts';
  import { byteLength } from '../../schema/limits.ts';
  import CopyButton from '../../ui/common/CopyButton.svelte';
  import Dialog from '../../ui/common/Dialog.svelte';
  import { formatBytes } from '../../ui/common/format.ts';
  import LongText from '../../ui/common/result/LongText.svelte';
  import Segmented from '../../ui/common/Segmented.svelte';

  const { url, body, onclose }: { url: string; body: string; onclose: () => void } = $props();
  let view = $state<'indented' | 'raw'>('indented');
</script>

<Dialog title="The request" width="52rem" {onclose}>
  <div>
    <pre>POST {url}</pre>
    <p class="hint">{formatBytes(byteLength(body))}. The API key is sent in a header, and is not shown.</p>
  </div>
  <div class="controls">
    <Segmented label="Layout" options={{ indented: 'Indented', raw: 'As sent' }} bind:value={view} />
    <CopyButton label="Copy the request" text={() => body} />
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls.) -->
  <pre class="card" role="region" aria-label="Body" tabindex="0"><LongText
      text={view === 'raw' ? body : formatJson(JSON.parse(body))}
      step={50_000}
    /></pre>
</Dialog>

<style>
  .controls {
    align-items: center;
    justify-content: space-between;
  }

  .card {
    max-height: 60dvh;
    overflow: auto;
    background: var(--surface-sunken);
  }
</style>
