<script lang="ts">
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import SourceEditor from '../../ui/common/editor/SourceEditor.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const { saved } = $derived(tool);
</script>

<SourceEditor
  tool={saved.tool}
  owner={tool}
  label="Code"
  documentId="{saved.id}:code"
  value={saved.tool.source ?? ''}
  problem={tool.codeError}
  isReadOnly={saved.status === 'archived'}
  onchange={(text) => tool.setSource(text)}
  bind:lineToShow={tool.lineToShow}
/>
