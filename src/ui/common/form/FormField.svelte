<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { describeField, emptyItem, type Field } from '../../../schema/form.ts';
  import { sameJson } from '../../../schema/json.ts';
  import type { Json } from '../../../schema/types.ts';
  import Lazy from '../Lazy.svelte';
  import FormField from './FormField.svelte';
  import ListFields from './ListFields.svelte';
  import ObjectFields from './ObjectFields.svelte';
  import type { FieldProps } from './types.ts';
  import UnionFields from './UnionFields.svelte';
  import ValueInput from './ValueInput.svelte';

  /** Deeper objects stay folded until wanted, which also ends a recursive schema. */
  const UNFOLDED_DEPTH = 2;

  const { label, schema, required = false, isBare = false, onremove, ...shared }: FieldProps = $props();
  const id = $props.id();
  const field = $derived(withLongInteger(describeField(schema, shared.root)));
  const isGroup = $derived(field.kind === 'object' || field.kind === 'list' || field.kind === 'union');
  let isUnfolded = $state(false);
  const isFolded = $derived(
    !isUnfolded && shared.value === undefined && shared.depth > UNFOLDED_DEPTH && field.kind !== 'list',
  );

  const isEmpty = $derived(
    [undefined, null, emptyItem(field)].some((empty) => sameJson(shared.value, empty)),
  );

  /** Values that an empty field cannot stand for. Each has a switch. */
  const specials: Json[] = $derived([
    ...(!onremove && !field.media && isEmpty && ['text', 'list', 'object'].includes(field.kind)
      ? [emptyItem(field)]
      : []),
    ...(field.nullable ? [null] : []),
  ]);

  /** An integer that may also be digits in text, as a 64-bit id is, needs one box and no choice between the two. */
  function withLongInteger(field: Field): Field & { takesText?: boolean } {
    if (field.kind !== 'union') return field;
    const [first, second, ...others] = field.branches.map(({ schema }) => schema);
    const isLong = first?.type === 'integer' && second?.type === 'string' && others.length === 0;
    // One `type` list with a pattern gives both branches that pattern.
    const takesDigits = first?.pattern !== undefined;
    return isLong && takesDigits
      ? { ...field, kind: 'number', typeLabel: 'integer', takesText: true }
      : field;
  }
</script>

<div class="field" role={isGroup ? 'group' : undefined} aria-labelledby={isGroup ? `${id}-label` : undefined}>
  <div class={['head', { bare: isBare }]}>
    <label id="{id}-label" class={['code', { 'visually-hidden': isBare }]} for={isGroup ? undefined : id}>
      {label}
    </label>
    <span class="hint truncate">{isBare ? '' : field.typeLabel}{required ? ', required' : ''}</span>
    {#each specials as special (JSON.stringify(special))}
      {const isOn = $derived(sameJson(shared.value, special))}
      <button
        class="special code"
        title="Send {JSON.stringify(special)} instead of leaving this out"
        aria-pressed={isOn}
        aria-describedby="{id}-label"
        onclick={() => shared.onchange(isOn ? undefined : special)}
      >
        {JSON.stringify(special)}
      </button>
    {/each}
    {#if onremove}
      <button
        class="button quiet icon small"
        aria-label="Remove item"
        aria-describedby="{id}-label"
        onclick={onremove}
      >
        <X size={13} />
      </button>
    {/if}
  </div>

  {#if field.media}
    <Lazy
      module={import('./FileInput.svelte')}
      props={{ id, ...field.media, required, value: shared.value, onchange: shared.onchange }}
      what="This field"
    />
  {:else if field.kind !== 'object' && field.kind !== 'list' && field.kind !== 'union'}
    <ValueInput
      {id}
      {field}
      {required}
      isItem={onremove !== undefined}
      value={shared.value}
      onchange={shared.onchange}
    />
  {/if}
  <p id="{id}-hint" class="hint" hidden={isBare || !field.description}>{field.description}</p>

  {#if isGroup && field.default !== undefined && shared.value === undefined}
    <p class="hint code truncate">default: {JSON.stringify(field.default)}</p>
  {/if}
  {#if isGroup}
    <div class="children">
      {#if isFolded}
        <button class="button small" aria-describedby="{id}-label" onclick={() => (isUnfolded = true)}>
          Fill in
        </button>
      {:else if field.kind === 'object'}
        <ObjectFields properties={field.properties} {FormField} {...shared} />
      {:else if field.kind === 'list'}
        <ListFields {field} {label} {FormField} {...shared} />
      {:else if field.kind === 'union'}
        <UnionFields branches={field.branches} {label} {FormField} {...shared} />
      {/if}
    </div>
  {/if}
</div>

<style>
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.125rem;
  }

  .head {
    display: flex;
    align-items: center;
    gap: 0.375rem;
  }

  .head:not(.bare) {
    min-height: 1.5rem;
  }

  label {
    font-weight: 600;
    overflow-wrap: anywhere;
  }

  .head .hint {
    flex: 1;
  }

  .special {
    flex: none;
    min-width: 1.75rem;
    height: 1.5rem;
    padding: 0 0.3rem;
    border: 1px solid var(--line);
    border-radius: 4px;
    color: var(--text-muted);
    font-size: var(--text-small);
  }

  .special:hover {
    background: var(--surface-hover);
  }

  .special[aria-pressed='true'] {
    background: var(--accent);
    color: var(--on-accent);
  }

  .children {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.375rem;
    margin-top: 0.125rem;
    padding-left: 0.75rem;
    border-left: 2px solid var(--line);
  }

  .children > button {
    justify-self: start;
  }
</style>
