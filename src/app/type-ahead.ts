let latest: AbortController | undefined;

/** A character is then text, and no shortcut. */
export function isTypingAhead(): boolean {
  return latest?.signal.aborted === false;
}

/** Keeps what is typed while a field is on its way, and enters it once that has the focus. Turning to anything else ends this. */
export function typeAhead(): void {
  latest?.abort();
  const ending = (latest = new AbortController());
  const options = { capture: true, signal: ending.signal };
  let typed = '';

  function keep(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey } = event;
    // AltGr counts as Ctrl and Alt.
    const isShortcut = key.length === 1 && (metaKey || (ctrlKey && !altKey));
    if (isShortcut || key === 'Tab' || key === 'Escape') return ending.abort();
    if (key === 'Backspace') typed = typed.slice(0, -1);
    else if (key.length === 1) typed += key;
    else if (key === 'Enter') typed &&= `${typed}\n`;
    else return;
    event.preventDefault();
  }

  function enter({ target }: FocusEvent): void {
    if (!(target as Element).matches('input, [contenteditable]')) return;
    ending.abort();
    if (target instanceof HTMLInputElement) typed = typed.replaceAll('\n', '');
    // It waits for the field to select its text.
    // eslint-disable-next-line typescript/no-deprecated -- Nothing else types into both an input and an editor.
    if (typed) queueMicrotask(() => document.execCommand('insertText', false, typed));
  }

  // The field may be the one that has the focus now.
  (document.activeElement as HTMLElement | null)?.blur();
  addEventListener('keydown', keep, options);
  addEventListener('focusin', enter, options);
  // Not the second half of a double click.
  addEventListener('mousedown', ({ detail }) => detail < 2 && ending.abort(), options);
}
