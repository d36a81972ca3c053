<script lang="ts">
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { outputNames, placeholderProblem } from '../../tool/instruction.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import ModelPicker from '../../ui/common/ModelPicker.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const { saved } = $derived(tool);
  const unfilled = $derived(placeholderProblem(saved.tool));
  const { models, workbench } = getApp().workspace;
</script>

<div class="bar">
  <div class="about">
    <p class="label">Instruction</p>
    <p class="hint">Each marked input name is replaced by its value. All inputs are sent as data too.</p>
  </div>
  <ModelPicker value={models.idForTool(saved.id)} onchange={(id) => models.pickForTool(saved.id, id)} />
</div>
{#if unfilled}<Banner tone="danger" text={unfilled} />{/if}
{#if outputNames(saved.tool).length === 0}
  <Banner tone="warning" text="An AI tool needs at least one named output.">
    <button class="button small" onclick={() => (workbench.tab = 'output')}>Add outputs</button>
  </Banner>
{/if}

<style>
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.375rem 1rem;
    padding: 0.625rem var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  .about {
    flex: 1 1 14rem;
  }
</style>
