<script lang="ts">
  import type { Property } from '../../../schema/form.ts';
  import { asObject, own, withKey } from '../../../schema/json.ts';
  import type { Json } from '../../../schema/types.ts';
  import ShowMore from '../ShowMore.svelte';
  import type { GroupProps } from './types.ts';

  /** More than a form can usefully show; the JSON view has them all. */
  const MAX_UNDECLARED = 20;

  const { FormField, properties, root, value, depth, onchange }: GroupProps & { properties: Property[] } =
    $props();
  const object = $derived(asObject(value));
  const declared = $derived(new Set(properties.map(({ name }) => name)));
  const undeclared = $derived(Object.keys(object).filter((key) => !declared.has(key)));
  let shown = $state(50);

  function set(name: string, child: Json | undefined): void {
    const changed = withKey(object, name, child);
    onchange(Object.keys(changed).length > 0 ? changed : undefined);
  }
</script>

{#each properties.slice(0, shown) as { name, schema, required } (name)}
  <FormField
    label={name}
    {schema}
    {required}
    {root}
    depth={depth + 1}
    value={own(object, name)}
    onchange={(child) => set(name, child)}
  />
{/each}
<ShowMore bind:shown total={properties.length} />
{#each undeclared.slice(0, MAX_UNDECLARED) as name (name)}
  <FormField
    label={name}
    schema={{ description: 'Not in the schema. Empty it to leave it out.' }}
    {root}
    depth={depth + 1}
    value={own(object, name)}
    onchange={(child) => set(name, child)}
  />
{/each}
