<script lang="ts">
  import type { TableInput } from '../../../app/table/table-input.svelte.ts';
  import { ENCODINGS } from '../../../text/table/file.ts';
  import { SEPARATORS, type Layout } from '../../../text/table/types.ts';
  import Checkbox from '../Checkbox.svelte';
  import SelectField from '../SelectField.svelte';

  const HEADER_ROWS = Object.fromEntries(
    Array.from({ length: 21 }, (_, row) => [String(row), row ? `Row ${row}` : 'None']),
  );

  const { input }: { input: TableInput } = $props();
  const { encoding, sheet } = $derived(input);
  const layout = $derived(input.table?.layout);
  const sheets = $derived(
    Object.fromEntries(
      input.sheets.map(({ name, isHidden }) => [name, isHidden ? `${name} (hidden)` : name]),
    ),
  );

  const setLayout = (part: Partial<Layout>): void => void (input.layout = { ...input.layout, ...part });
</script>

{#if layout ?? encoding ?? sheet}
  <div class="controls">
    {#if sheet}
      <div class="wide">
        <SelectField
          label="Sheet"
          options={sheets}
          value={sheet.name}
          onchange={(name) => input.openSheet(name)}
        />
      </div>
    {/if}
    {#if encoding}
      <div class="wide">
        <SelectField
          label="Encoding"
          options={ENCODINGS}
          value={encoding}
          onchange={(chosen) => input.decodeAs(chosen)}
        />
      </div>
    {/if}
    {#if layout?.separator}
      <SelectField
        label="Separator"
        options={SEPARATORS}
        value={layout.separator}
        onchange={(separator) => setLayout({ separator })}
      />
    {/if}
    {#if layout}
      <SelectField
        label="Header"
        options={HEADER_ROWS}
        value={String(layout.headerRow)}
        onchange={(row) => setLayout({ headerRow: Number(row) })}
      />
      <Checkbox checked={layout.trimsSpaces} onchange={(trimsSpaces) => setLayout({ trimsSpaces })}>
        Trim spaces around cells
      </Checkbox>
    {/if}
  </div>
{/if}

<style>
  .wide > :global(div) {
    width: 14rem;
  }
</style>
