<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    accept?: string;
    multiple?: boolean;
    /** Picks a folder, and gives all the files in it. */
    isFolder?: boolean;
    onpick: (files: [File, ...File[]]) => unknown;
    children: Snippet;
  }

  const { accept, multiple, isFolder, onpick, children, ...attributes }: Props = $props();
  let button: HTMLButtonElement;
  let picker: HTMLInputElement;

  export function focus(): void {
    button.focus();
  }

  function take(): void {
    const [first, ...others] = picker.files ?? [];
    // So that picking the same file again, once fixed, reads it again.
    picker.value = '';
    if (first) onpick([first, ...others]);
  }
</script>

<button bind:this={button} type="button" class="button" {...attributes} onclick={() => picker.click()}>
  {@render children()}
</button>
<input bind:this={picker} type="file" {accept} {multiple} webkitdirectory={isFolder} hidden onchange={take} />
