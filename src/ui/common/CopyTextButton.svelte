<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';

  interface Props {
    label: string;
    /** Without any, the button is disabled. */
    text: string | undefined;
    class?: string;
  }

  /** For dialogs, which cover the notices: it tells how it went by itself. */
  const { label, text, class: classes = '' }: Props = $props();
  let last = $state.raw<{ text: string; hasWorked: boolean }>();
  const hasWorked = $derived(last?.text === text ? last?.hasWorked : undefined);

  async function copy(copied: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(copied);
      last = { text: copied, hasWorked: true };
    } catch {
      last = { text: copied, hasWorked: false };
    }
  }
</script>

{#if hasWorked === false}
  <p class="problem" role="alert">The browser refused. Select the text and copy it.</p>
{/if}
<button
  class="button {classes}"
  disabled={text === undefined}
  aria-live="polite"
  onclick={() => copy(text ?? '')}
>
  {#if hasWorked}<Check size={15} />Copied{:else}<Copy size={15} />{label}{/if}
</button>
