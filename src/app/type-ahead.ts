/** Keeps what is typed while a field is on its way, and enters it once that has the focus. A click or another key ends this. */
export function typeAhead(): void {
  const ending = new AbortController();
  const options = { capture: true, signal: ending.signal };
  let typed = '';

  function keep(event: KeyboardEvent): void {
    if (event.key === 'Shift') return;
    if (event.key === 'Backspace') typed = typed.slice(0, -1);
    else if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) typed += event.key;
    else return ending.abort();
    event.preventDefault();
  }

  function enter({ target }: FocusEvent): void {
    if (!(target as Element).matches('input, [contenteditable]')) return;
    ending.abort();
    // It waits for the field to select its text.
    // eslint-disable-next-line typescript/no-deprecated -- Nothing else types into both an input and an editor.
    if (typed) queueMicrotask(() => document.execCommand('insertText', false, typed));
  }

  // The field may be the one that has the focus now.
  (document.activeElement as HTMLElement | null)?.blur();
  addEventListener('keydown', keep, options);
  addEventListener('focusin', enter, options);
  addEventListener('pointerdown', () => ending.abort(), options);
}
