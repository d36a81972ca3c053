<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import { getApp } from './context.ts';

  const CHECK_SHOWN_MS = 2000;

  const { label, text }: { label: string; text: () => string } = $props();
  const { workspace } = getApp();
  let hasCopied = $state(false);

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text());
    hasCopied = true;
    setTimeout(() => (hasCopied = false), CHECK_SHOWN_MS);
  }
</script>

<button
  class="button quiet icon small"
  aria-label={hasCopied ? 'Copied' : label}
  aria-live="polite"
  title={label}
  onclick={() => workspace.attempt('copy', copy)}
>
  {#if hasCopied}<Check size={14} color="var(--accent)" />{:else}<Copy size={14} />{/if}
</button>
