<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import X from '@lucide/svelte/icons/x';
  import { MEDIA, type MediaKind } from '../../../schema/media.ts';
  import type { Json } from '../../../schema/types.ts';
  import { imageUrlOf } from '../../../tool/image.ts';
  import { heldFile, readMediaFile } from '../../../tool/media-data.ts';
  import FileButton from '../FileButton.svelte';
  import { formatBytes } from '../format.ts';

  interface Props {
    id: string;
    kind: MediaKind;
    isBase64: boolean;
    required: boolean;
    value: Json | undefined;
    onchange: (value: Json | undefined) => void;
  }

  /** Bare base64 that is longer than this came from a file. */
  const LONG_TEXT = 200;

  const { id, kind, isBase64, required, value, onchange }: Props = $props();
  let field: HTMLInputElement;
  let problem = $state<string>();

  const text = $derived(typeof value === 'string' ? value : value ? JSON.stringify(value) : '');
  const held = $derived(
    heldFile(text) ?? (isBase64 && text.length > LONG_TEXT ? { mediaType: 'file', base64: text } : undefined),
  );
  const picture = $derived(held && imageUrlOf(`data:${held.mediaType};base64,${held.base64}`));

  function type(typed: string): void {
    problem = undefined;
    onchange(typed || undefined);
  }

  async function take(file: File): Promise<void> {
    const read = await readMediaFile(file, kind);
    if (!read.ok) return void (problem = read.error);
    const { mediaType, base64 } = read.value;
    type(isBase64 ? base64 : `data:${mediaType};base64,${base64}`);
  }

  /** The window would take a dropped or pasted file for an import. */
  function takeFrom(event: Event, transfer: DataTransfer | null): void {
    const file = transfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    void take(file);
  }

  // Each of the two buttons gives way to the other, and would take the focus along.
  function takePicked(file: File): void {
    field.focus();
    void take(file);
  }

  function remove(): void {
    field.focus();
    type('');
  }
</script>

<div
  class="file"
  role="presentation"
  data-takes-files
  ondrop={(event) => takeFrom(event, event.dataTransfer)}
  onpaste={(event) => takeFrom(event, event.clipboardData)}
>
  {#if picture}<img src={picture} alt="Preview" />{:else if held}<FileText size={20} />{/if}
  <!-- Megabytes of base64 in a field would stall the page, so a file is only described. -->
  <input
    bind:this={field}
    {id}
    class="input code"
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    placeholder="A URL, or drop {MEDIA[kind].noun}"
    readonly={held !== undefined}
    aria-describedby="{id}-hint"
    aria-required={required}
    bind:value={
      () => (held ? `${held.mediaType}, ${formatBytes(Math.round(held.base64.length * 0.75))}` : text), type
    }
  />
  {#if held}
    <button class="button quiet icon" aria-label="Remove file" aria-describedby="{id}-label" onclick={remove}>
      <X size={15} />
    </button>
  {:else}
    <FileButton
      accept={kind === 'file' ? undefined : MEDIA[kind].mediaType}
      aria-describedby="{id}-label"
      onpick={([file]) => takePicked(file)}
    >
      Choose file
    </FileButton>
  {/if}
</div>
{#if problem}<p class="problem" role="alert">{problem}</p>{/if}

<style>
  .file {
    display: flex;
    align-items: center;
    gap: 0.375rem;
  }

  img {
    flex: none;
    width: 4rem;
    height: 3rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    object-fit: contain;
  }
</style>
