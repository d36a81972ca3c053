<script lang="ts">
  import type { Dialog as Request } from '../../workspace/workspace.svelte.ts';
  import Dialog from '../common/Dialog.svelte';
  import { getApp } from '../context.ts';

  const { title, text, verb, action }: Request & { kind: 'confirm' } = $props();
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
