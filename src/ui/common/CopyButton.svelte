<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { getApp } from '../context.ts';

  const { label, text }: { label: string; text: () => string } = $props();
  const { workspace } = getApp();

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text());
    workspace.notices.tell('Copied.');
  }
</script>

<button
  class="button quiet icon small"
  aria-label={label}
  title={label}
  onclick={() => workspace.attempt('copy', copy)}
>
  <Copy size={14} />
</button>
