<script lang="ts">
  import type { Dialog as DialogRequest } from '../../app/dialogs.ts';
  import { getApp } from '../../ui/common/context.ts';
  import Dialog from '../../ui/common/Dialog.svelte';
  import BridgePanel from './BridgePanel.svelte';

  /** `back` is the dialog to return to. */
  const { back }: { back?: DialogRequest } = $props();
  const { workspace } = getApp();
</script>

<Dialog
  title="Bridge"
  width="32rem"
  cancelLabel={back ? 'Back' : 'Done'}
  onclose={() => (workspace.dialog = back)}
>
  <p>
    With the <code>toolwright</code> command on your computer, tools can call APIs that do not allow CORS, you can
    try stdio MCP servers, and MCP clients can call your tools.
  </p>
  <BridgePanel />
</Dialog>
