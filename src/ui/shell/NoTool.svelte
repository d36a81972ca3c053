<script lang="ts">
  import CommandButton from '../common/CommandButton.svelte';
  import { getApp } from '../common/context.ts';
  import EmptyState from '../common/EmptyState.svelte';

  const app = getApp();
  const { workbench, health } = app.workspace;
  const wording = $derived.by(() => {
    if (health.isDamagedTool(workbench.missingId))
      return {
        title: 'This tool is damaged',
        text: 'Its stored record cannot be read. Download the record to copy what is left of it, or restore a backup.',
      };
    if (workbench.missingId !== undefined)
      return {
        title: 'This tool is not in this browser',
        text: 'It was deleted, or the URL came from someone else. Ask them for a share link or an exported file.',
      };
    return { title: 'No tools yet', text: 'Start from an example, write your own, or import a tool file.' };
  });
</script>

<EmptyState {...wording}>
  <CommandButton command={app.commands.newFromExample} class="primary" />
  <CommandButton command={app.commands.newJavaScript} />
  <CommandButton command={app.commands.newPython} />
  <CommandButton command={app.commands.import} />
</EmptyState>
