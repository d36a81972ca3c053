<script lang="ts">
  import CommandButton from '../common/CommandButton.svelte';
  import EmptyState from '../common/EmptyState.svelte';
  import { getApp } from '../context.ts';

  const app = getApp();
  const wording = $derived(
    app.workspace.workbench.isMissing
      ? {
          title: 'This tool is not in this browser',
          text: 'It was deleted, or the address came from someone else. Tools travel as files: ask for its export, and import that.',
        }
      : { title: 'No tools yet', text: 'Start from an example, write your own, or import a tool file.' },
  );
</script>

<EmptyState {...wording}>
  <CommandButton command={app.commands.newFromExample} class="primary" />
  <CommandButton command={app.commands.newJavaScript} />
  <CommandButton command={app.commands.newPython} />
  <CommandButton command={app.commands.import} />
</EmptyState>
