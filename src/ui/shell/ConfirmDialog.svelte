<script lang="ts">
  import { getApp } from '../common/context.ts';
  import Dialog from '../common/Dialog.svelte';

  const { title, text, action }: { title: string; text: string; action: () => unknown } = $props();
  const [verb = ''] = $derived(title.split(' '));
  const { workspace } = getApp();

  function confirm(): void {
    void workspace.attempt(verb.toLowerCase(), action);
    workspace.dialog = undefined;
  }
</script>

<Dialog {title} width="26rem">
  <p>{text}</p>
  {#snippet actions()}<button class="button danger" onclick={confirm}>{verb}</button>{/snippet}
</Dialog>
