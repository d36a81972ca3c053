<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { getApp } from '../context.ts';

  interface Props {
    title: string;
    width: string;
    children: Snippet;
    /** The buttons after Cancel. Without any there is no footer. */
    actions?: Snippet;
    cancelLabel?: string;
    /** For a dialog that its own component shows, and not the workspace. */
    onclose?: () => void;
  }

  const { title, width, children, actions, cancelLabel = 'Cancel', onclose }: Props = $props();
  const { workspace } = getApp();
  const titleId = $props.id();

  function show(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    // A dialog that leaves the page without being closed does not return the focus by itself.
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }

  const close = (): void => (onclose ? onclose() : void (workspace.dialog = undefined));
</script>

<dialog {@attach show} aria-labelledby={titleId} style:width onclose={close}>
  <h2 id={titleId}>{title}</h2>
  <div class="body">{@render children()}</div>
  {#if actions}
    <div class="actions">
      <button class="button" onclick={close}>{cancelLabel}</button>
      {@render actions()}
    </div>
  {/if}
  <button class="button quiet icon close" aria-label="Close" onclick={close}><X size={16} /></button>
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 1.5rem);
    max-height: calc(100dvh - 1.5rem);
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
  }

  dialog[open] {
    display: flex;
    flex-direction: column;
  }

  dialog::backdrop {
    background: #0b0e1266;
  }

  h2 {
    padding: 1rem 3.5rem 0.5rem 1.25rem;
    font-size: 1rem;
    overflow-wrap: anywhere;
  }

  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75rem;
    padding: 0.25rem 1.25rem 1.25rem;
    overflow: auto;
  }

  .actions {
    display: flex;
    justify-content: end;
    gap: 0.5rem;
    padding: 0.75rem 1.25rem;
    border-top: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  .close {
    position: absolute;
    top: 0.75rem;
    right: 0.75rem;
  }
</style>
