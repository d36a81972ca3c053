<script lang="ts">
  import { branchFit, describeField, tagsOf, valueForBranch, type Branch } from '../../../schema/form.ts';
  import { asObject, sameJson } from '../../../schema/json.ts';
  import type { Json } from '../../../schema/types.ts';
  import ObjectFields from './ObjectFields.svelte';
  import type { GroupProps } from './types.ts';

  const { FormField, branches, label, ...shared }: GroupProps & { branches: Branch[]; label: string } =
    $props();
  let picked = $state<number>();

  /** The person's pick while the value can be of it, else the branch that suits the value best. */
  const index = $derived.by(() => {
    const { value } = shared;
    const fits = branches.map((branch) =>
      value === undefined || value === null ? 0 : branchFit(branch, value),
    );
    const best = Math.max(...fits);
    if (picked === undefined || picked >= fits.length) return fits.indexOf(best);
    // Half a number is held as text for the moment, and must not switch the branch.
    const mayBePicked = typeof value === 'string' || best < 0 || (fits[picked] ?? -1) >= 0;
    return mayBePicked ? picked : fits.indexOf(best);
  });
  const schema = $derived(branches[index]?.schema ?? {});
  const field = $derived(describeField(schema, shared.root));

  /** The branch that shows at first was never picked, so its tags come with the first value. */
  function setProperties(value: Json | undefined): void {
    shared.onchange(
      shared.value === undefined || sameJson(shared.value, {})
        ? { ...tagsOf(schema), ...asObject(value) }
        : value,
    );
  }

  function pick(chosen: number): void {
    picked = chosen;
    const branch = branches[chosen];
    if (branch) shared.onchange(valueForBranch(branch, shared.value));
  }
</script>

<select class="input" aria-label="Kind of value" bind:value={() => index, pick}>
  {#each branches as branch, position (position)}<option value={position}>{branch.label}</option>{/each}
</select>
{#key index}
  {#if field.kind === 'object'}
    <ObjectFields {FormField} properties={field.properties} {...shared} onchange={setProperties} />
  {:else}
    <FormField {label} {schema} isBare {...shared} depth={shared.depth + 1} />
  {/if}
{/key}
