<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { getApp } from './context.ts';
  import { showModal } from './modal.svelte.ts';

  interface Props {
    title: string;
    width: string;
    children: Snippet;
    /** The buttons after Cancel. */
    actions?: Snippet;
    /** Without this or any actions there is no footer. */
    cancelLabel?: string;
    /** For a dialog that its own component shows, and not the workspace. */
    onclose?: () => void;
  }

  const { title, width, children, actions, cancelLabel, onclose }: Props = $props();
  const { workspace } = getApp();
  const titleId = $props.id();

  const close = (): void => (onclose ? onclose() : void (workspace.dialog = undefined));
</script>

<dialog {@attach showModal} class="modal" aria-labelledby={titleId} style:width onclose={close}>
  <h2 id={titleId}>{title}</h2>
  <div class="body">{@render children()}</div>
  {#if actions || cancelLabel}
    <div class="actions">
      <button class="button" onclick={close}>{cancelLabel ?? 'Cancel'}</button>
      {@render actions?.()}
    </div>
  {/if}
  <button class="button quiet icon close" aria-label="Close" onclick={close}><X size={16} /></button>
</dialog>

<style>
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
    flex-wrap: wrap;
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
