import { untrack } from 'svelte';

let shown = $state.raw<HTMLDialogElement[]>([]);

/** All outside this dialog is dimmed and cannot be used. */
export function topDialog(): HTMLDialogElement | undefined {
  return shown.at(-1);
}

export function openDialogs(): HTMLDialogElement[] {
  return shown;
}

/** An attachment that shows a dialog for as long as it is on the page. */
export function showModal(dialog: HTMLDialogElement): () => void {
  const opener = document.activeElement;
  dialog.showModal();
  shown = [...untrack(() => shown), dialog];
  // A dialog that leaves the page without being closed does not return the focus by itself.
  return () =>
    queueMicrotask(() => {
      shown = shown.filter((other) => other !== dialog);
      returnFocus(opener);
    });
}

/** What a dialog did may have removed the control that opened it. The open tab then stands in. */
function returnFocus(opener: Element | null): void {
  if (opener instanceof HTMLElement && opener.isConnected) opener.focus();
  else if (document.activeElement === document.body)
    document.querySelector<HTMLElement>('main [role="tab"][aria-selected="true"]')?.focus();
}
