<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import { countOf } from '../../../app/notices.svelte.ts';
  import type { TableInput } from '../../../app/table/table-input.svelte.ts';
  import Banner from '../Banner.svelte';
  import FileButton from '../FileButton.svelte';
  import LayoutControls from './LayoutControls.svelte';

  interface Props {
    input: TableInput;
    /** A header to show in the empty field. */
    example: string;
    /** A file or text was dropped, chosen or pasted. */
    ongiven?: () => void;
  }

  /** A text field with more than this is slow to draw. */
  const MAX_EDITABLE_LENGTH = 50_000;

  const { input, example, ongiven }: Props = $props();
  const { table, reading } = $derived(input);

  function takeFiles(files: FileList | File[] | undefined, event?: Event): void {
    if (!files?.length) return;
    event?.preventDefault();
    void input.readFiles([...files]);
    ongiven?.();
  }

  function takePasted(event: ClipboardEvent): void {
    const { target, clipboardData } = event;
    const text = clipboardData?.getData('text/plain') ?? '';
    if (target instanceof HTMLInputElement) return;
    // Copied cells come with a picture of themselves, so text goes first.
    if (!text.trim()) return takeFiles(clipboardData?.files, event);
    const isEdit =
      target instanceof HTMLTextAreaElement &&
      target.selectionEnd - target.selectionStart < target.value.length;
    if (isEdit) return;
    event.preventDefault();
    input.replace(text);
    ongiven?.();
  }
</script>

<svelte:window ondrop={(event) => takeFiles(event.dataTransfer?.files, event)} onpaste={takePasted} />

<div class="controls source" data-takes-drops>
  <FileButton accept=".xlsx,.xlsm,.csv,.tsv,.tab,.txt,.json,.jsonl,.ndjson" onpick={takeFiles}>
    <FileUp size={15} />Choose a file
  </FileButton>
  <span class="hint">
    {#if input.isLoading}
      Reading the file…
    {:else if table}
      {input.fileName ?? 'Pasted text'}: {countOf(table.rows.length, 'row')},
      {countOf(table.columns.length, 'column')}
    {:else}
      or drop one here: Excel (.xlsx), CSV, TSV, JSON or JSON Lines
    {/if}
  </span>
  {#if reading}<button class="button quiet small" onclick={() => input.replace('')}>Clear</button>{/if}
</div>
{#if input.sheets.length === 0 && input.text.length <= MAX_EDITABLE_LENGTH}
  <textarea
    class="input code"
    rows="4"
    wrap="off"
    spellcheck="false"
    aria-label="Text of the table"
    placeholder={`Or paste cells, under a header:\n${example}`}
    bind:value={input.text}></textarea>
{/if}

{#if input.fileProblem}
  <Banner tone="danger" text={input.fileProblem}>
    {#if input.encoding === 'utf-8' && input.isUndecoded}
      <button class="button small" onclick={() => input.decodeAs('windows-1252')}>
        Read as Windows-1252
      </button>
    {/if}
  </Banner>
{/if}
{#if reading && !reading.ok}<Banner tone="danger" text={reading.error} />{/if}
<LayoutControls {input} />
{#if table?.notes.length}<Banner tone="info" text={table.notes.join('\n')} />{/if}

<style>
  .source {
    align-items: center;
    padding: 0.625rem;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }

  textarea.input {
    min-height: 4.5rem;
    max-height: 7rem;
  }
</style>
