<script lang="ts">
  import { describeField } from '../../../schema/form.ts';
  import { asObject } from '../../../schema/json.ts';
  import type { Json, JsonObject, Schema } from '../../../schema/types.ts';
  import { getApp } from '../context.ts';
  import FormField from './FormField.svelte';
  import ObjectFields from './ObjectFields.svelte';
  import UnionFields from './UnionFields.svelte';

  const {
    schema,
    values,
    onchange,
  }: { schema: Schema; values: JsonObject; onchange: (values: JsonObject) => void } = $props();
  const { workbench } = getApp().workspace;
  const field = $derived(describeField(schema, schema));
  const shared = $derived({
    FormField,
    root: schema,
    value: values,
    depth: 0,
    onchange: (value: Json | undefined) => onchange(asObject(value)),
  });
</script>

<div class="form stack">
  {#if field.kind === 'union'}
    <UnionFields branches={field.branches} label="Arguments" {...shared} />
  {:else if field.kind === 'object' || Object.keys(values).length > 0}
    <ObjectFields properties={field.kind === 'object' ? field.properties : []} {...shared} />
  {:else}
    <p class="hint">
      This tool takes no inputs.
      <button class="button small" onclick={() => (workbench.tab = 'inputs')}>Edit inputs</button>
    </p>
  {/if}
</div>

<style>
  .form {
    padding: 0 var(--gutter) 0.25rem;
  }

  p {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }
</style>
