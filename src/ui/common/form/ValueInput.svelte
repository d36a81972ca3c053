<script lang="ts">
  import type { Field } from '../../../schema/form.ts';
  import { sameJson } from '../../../schema/json.ts';
  import { readJson, readNumber } from '../../../schema/rows/values-text.ts';
  import type { Json } from '../../../schema/types.ts';

  interface Props {
    id: string;
    field: Field & { takesText?: boolean };
    required: boolean;
    isItem: boolean;
    value: Json | undefined;
    onchange: (value: Json | undefined) => void;
  }

  const { id, field, required, isItem, value, onchange }: Props = $props();

  /** What cannot be read as the field's type is sent as text, so that the run shows what a model would be told. */
  function read(text: string): Json | undefined {
    if (field.kind === 'text') return text || undefined;
    if (text.trim() === '') return undefined;
    const reading = field.kind === 'number' ? readNumber(text) : readJson(text);
    return reading === undefined ? text : reading;
  }

  function show(shown: Json | undefined): string {
    if (shown === undefined || shown === null) return '';
    return typeof shown === 'string' && read(shown) === (shown || undefined) ? shown : JSON.stringify(shown);
  }

  // "1." and "1" are one value, so what was typed stays for as long as it means the value.
  let typed = $state('');
  const text = $derived(typed !== '' && sameJson(read(typed), value) ? typed : show(value));

  function type(newText: string): void {
    typed = newText;
    onchange(read(newText));
  }

  const emptyMeaning = $derived.by(() => {
    if (value === null || value === '') return JSON.stringify(value);
    if (field.default !== undefined) return `default: ${JSON.stringify(field.default)}`;
    return required ? '' : 'left out';
  });
  const isBlank = $derived(value === undefined || value === null);
  const isMistyped = $derived(
    field.kind === 'number' && typeof value === 'string' && !(field.takesText && /^-?\d+$/.test(value)),
  );
  const shared = $derived({
    id,
    class: 'input code',
    'aria-describedby': `${id}-hint`,
    'aria-required': required,
  });
  const typing = $derived({
    ...shared,
    placeholder: emptyMeaning,
    spellcheck: false,
    autocapitalize: 'off' as const,
  });
</script>

{#if field.kind === 'choice'}
  <!-- A value from the JSON view that is not among the options must still be seen. -->
  {const isListed = $derived(isBlank || field.options.some((option) => sameJson(option, value)))}
  {const options = $derived(isListed ? field.options : [...field.options, value])}
  <select
    {...shared}
    class={['input code', { empty: isBlank }]}
    value={isBlank ? '' : JSON.stringify(value)}
    onchange={({ currentTarget }) =>
      onchange(currentTarget.value ? (JSON.parse(currentTarget.value) as Json) : undefined)}
  >
    {#if !isItem || value === null}<option value="">{value === null ? 'null' : emptyMeaning}</option>{/if}
    {#each options as option, index (index)}
      <option value={JSON.stringify(option)}>
        {field.titles?.[index] ? `${field.titles[index]}: ` : ''}{typeof option === 'string' && option
          ? option
          : JSON.stringify(option)}
      </option>
    {/each}
  </select>
{:else if field.kind === 'number'}
  <input {...typing} autocomplete="off" aria-invalid={isMistyped} bind:value={() => text, type} />
  {#if isMistyped}<p class="problem">JSON cannot hold this as a number, so it would be sent as text.</p>{/if}
{:else}
  <textarea {...typing} rows={Math.min(text.split('\n', 8).length, 8)} bind:value={() => text, type}
  ></textarea>
  {#if field.kind === 'json' && value === text && /^\s*[[{"]/.test(text)}
    <p class="problem">This is not valid JSON, so it would be sent as text.</p>
  {/if}
{/if}

<style>
  .empty {
    color: var(--text-muted);
  }

  option {
    color: var(--text);
  }
</style>
