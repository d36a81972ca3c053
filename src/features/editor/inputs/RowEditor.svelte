<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import { MEDIA, type MediaKind } from '../../../schema/media.ts';
  import { hiddenKeywords } from '../../../schema/rows/hidden-keywords.ts';
  import { facetsOf, mediaOf, readRow } from '../../../schema/rows/read.ts';
  import { blankRow, propertyName, type Row, type RowType } from '../../../schema/rows/row.ts';
  import type { RowProblems } from '../../../schema/rows/write.ts';
  import SelectField from '../../../ui/common/SelectField.svelte';
  import TextField from '../../../ui/common/TextField.svelte';
  import RowEditor from './RowEditor.svelte';

  const TYPES: Record<Exclude<RowType, 'custom'>, string> = {
    string: 'string',
    number: 'number',
    integer: 'integer',
    boolean: 'boolean',
    enum: 'enum (list of values)',
    array: 'array',
    object: 'object',
    any: 'any',
  };

  const NOUNS = { input: 'Input', output: 'Output', property: 'Property', items: 'Items' };

  interface Props {
    row: Row;
    problems: RowProblems;
    /** The items of an array have no name, and cannot be left out. */
    kind: keyof typeof NOUNS;
    isAnswer?: boolean;
    onchange: (row: Row, removed?: string) => void;
    onremove?: () => void;
    /** Shows the rows of an object's properties. */
    nested: Snippet<[rows: Row[], onchange: (rows: Row[], removed?: string) => void]>;
  }

  const { row, problems, kind, isAnswer, onchange, onremove, nested }: Props = $props();
  const problem = $derived(problems.get(row) ?? {});
  const hidden = $derived(hiddenKeywords(row));
  const types = $derived({
    ...TYPES,
    ...(facetsOf(row.source.schema).type === 'custom' && { custom: 'custom' }),
    ...((!isAnswer || mediaOf(row)) && {
      image: MEDIA.image.label,
      pdf: MEDIA.pdf.label,
      file: MEDIA.file.label,
    }),
  });
  const change = (changes: Partial<Row>, removed?: string): void => onchange({ ...row, ...changes }, removed);

  function setType(type: RowType | MediaKind): void {
    const isMedia = type === 'image' || type === 'pdf' || type === 'file';
    const media = mediaOf(row) ? 'none' : row.media;
    const changes = isMedia ? ({ type: 'string', media: type } as const) : { type, media };
    const object = row.type === 'array' ? row.item : row;
    if (object?.type !== 'object' || object.properties.length === 0)
      return change({ ...changes, item: row.item ?? (type === 'array' ? blankRow() : undefined) });

    // Properties move between an object and the items of a list. Any other type removes them, which can be undone.
    if (type === 'object') change({ type, properties: object.properties });
    else if (type === 'array')
      change({ type, item: { ...object, description: '', defaultText: '', nullable: false } });
    else change(changes, `the properties of ${row.name || 'the items'}`);
  }

  function tidyName(): void {
    const name = propertyName(row, kind === 'input');
    if (name !== row.name) change({ name });
  }
</script>

<div class="row card" role="group" aria-label={kind === 'items' ? 'Items' : `${NOUNS[kind]} ${row.name}`}>
  <div class="line">
    {#if kind !== 'items'}
      <TextField
        label="Name"
        value={row.name}
        problem={problem.name}
        oninput={(name) => change({ name })}
        onblur={tidyName}
      />
    {/if}
    <SelectField
      label={kind === 'items' ? 'Type of each item' : 'Type'}
      options={types}
      value={mediaOf(row) ?? row.type}
      onchange={setType}
    />
    {#if kind !== 'items'}
      <label class="checkbox">
        <input
          type="checkbox"
          bind:checked={() => row.required, (required) => change({ required })}
        />Required
      </label>
    {/if}
    <label class="checkbox">
      <input
        type="checkbox"
        disabled={row.type === 'any' || row.type === 'custom'}
        bind:checked={() => row.nullable, (nullable) => change({ nullable })}
      />May be null
    </label>
    {#if onremove}
      <button class="button quiet icon" aria-label="Remove {kind}" title="Remove {kind}" onclick={onremove}>
        <Trash size={15} />
      </button>
    {/if}
  </div>

  {#if row.type === 'enum'}
    <TextField
      label="Values"
      placeholder="low, medium, high"
      value={row.valuesText}
      problem={problem.values}
      oninput={(valuesText) => change({ valuesText })}
    />
  {/if}
  {#if kind !== 'items'}
    <div class="line details">
      <TextField
        label="Description"
        isProse
        placeholder="What it holds, and in what format"
        value={row.description}
        oninput={(description) => change({ description })}
      />
      {#if !isAnswer || row.defaultText}
        <TextField
          label="Default"
          placeholder="none"
          value={row.defaultText}
          problem={problem.default}
          oninput={(defaultText) => change({ defaultText })}
        />
      {/if}
    </div>
  {/if}
  {#if mediaOf(row) && !isAnswer && !hidden.includes('contentEncoding')}
    <p class="hint">
      The tool gets a URL. For a chosen file, that is a data URL, whose base64 follows the comma.
    </p>
  {/if}
  {#if hidden.length > 0}<p class="hint">Also in the JSON Schema, and kept: {hidden.join(', ')}</p>{/if}

  {#if row.type === 'object'}
    <div class="nested">
      {@render nested(row.properties, (properties, removed) => change({ properties }, removed))}
    </div>
  {:else if row.type === 'array'}
    <div class="nested">
      <RowEditor
        row={row.item ?? readRow('', {}, true)}
        {problems}
        kind="items"
        {nested}
        {isAnswer}
        onchange={(item, removed) => change({ item }, removed)}
      />
    </div>
  {/if}
</div>

<style>
  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
    min-width: 15rem;
  }

  .nested :global(.row) {
    padding: 0 0 0.25rem 0.75rem;
    border-width: 0 0 0 2px;
    border-radius: 0;
  }

  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 0.25rem 0.75rem;
  }

  .details > :global(:first-child) {
    flex: 4 1 14rem;
  }

  .checkbox,
  .line > button {
    margin-top: var(--caption-height);
  }

  .line > button {
    margin-inline: auto -0.375rem;
  }

  @media (width < 500px) {
    .checkbox,
    .line > button {
      margin-top: 0;
    }
  }
</style>
