/** An attachment that shows a dialog for as long as it is on the page. */
export function showModal(dialog: HTMLDialogElement): () => void {
  const opener = document.activeElement;
  dialog.showModal();
  // A dialog that leaves the page without being closed does not return the focus by itself.
  return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
}
