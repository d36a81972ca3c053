<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { SvelteMap } from 'svelte/reactivity';
  import type { CredentialReview } from '../../app/redaction/findings.ts';
  import Dialog from '../../ui/common/Dialog.svelte';
  import FindingList from '../../ui/common/FindingList.svelte';

  const { review }: { review: CredentialReview } = $props();
  const choices = new SvelteMap<string, boolean>();
</script>

<Dialog title="Review {review.fileName}" width="38rem" onclose={() => review.answer()}>
  <FindingList findings={review.findings} {choices} />
  <p class="hint">This changes only the file, not what is stored here.</p>
  {#snippet actions()}
    <button class="button primary" onclick={() => review.answer(choices)}>
      <Download size={15} />Download
    </button>
  {/snippet}
</Dialog>
