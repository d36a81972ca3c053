<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { OpenTool } from '../../../app/open-tool/open-tool.svelte.ts';
  import { hiddenRootKeywords } from '../../../schema/rows/hidden-keywords.ts';
  import Banner from '../../../ui/common/Banner.svelte';
  import Section from '../../../ui/common/Section.svelte';
  import Rows from '../inputs/Rows.svelte';
  import { OutputsEditor } from './outputs-editor.svelte.ts';

  const { tool, children }: { tool: OpenTool; children: Snippet } = $props();
  const outputs = $derived(new OutputsEditor(tool.saved));
  const hidden = $derived(hiddenRootKeywords(tool.saved.tool.outputSchema ?? {}));
</script>

<Section
  title="Outputs"
  hint="The model must return these, and reads each description. If its answer does not match, it is asked to correct it."
>
  {#if outputs.rows.length === 0}<p class="problem">Add at least one output.</p>{/if}
  <Rows
    rows={outputs.rows}
    problems={outputs.problems}
    kind="output"
    isAnswer
    onchange={(rows, removed) => outputs.setRows(rows, removed)}
  />
  {#if outputs.removal}
    {const { name, before } = $derived(outputs.removal)}
    <Banner tone="info" text="Removed {name}.">
      <button class="button small" onclick={() => outputs.setRows(before)}>Undo</button>
    </Banner>
  {/if}
  {#if hidden.length > 0}<p class="hint">Also in the output schema, and kept: {hidden.join(', ')}</p>{/if}
  {@render children()}
</Section>
