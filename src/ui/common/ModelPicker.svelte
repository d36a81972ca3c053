<script lang="ts">
  import { labelOf } from '../../app/models.svelte.ts';
  import { screenHref } from '../../app/router.svelte.ts';
  import { getApp } from './context.ts';

  interface Props {
    label?: string;
    /** A model's id. Without one, or if its model was removed, the default is shown, as `models.resolve` gives it. */
    value: string | undefined;
    disabled?: boolean;
    onchange: (id: string) => void;
  }

  const { label = 'Model', value, disabled, onchange }: Props = $props();
  const { models } = getApp().workspace;
  const id = $props.id();
</script>

{#if models.all.length === 0}
  <p class="hint">There is no model yet. <a href={screenHref('models')}>Set up a model</a></p>
{:else}
  <div>
    <label class="hint" for={id}>{label}</label>
    <select {id} class="input" {disabled} bind:value={() => models.chosen(value)?.id ?? '', onchange}>
      {#each models.all as model (model.id)}<option value={model.id}>{labelOf(model)}</option>{/each}
    </select>
  </div>
{/if}

<style>
  div {
    display: grid;
    gap: 0.125rem;
    min-width: 0;
  }
</style>
