<script lang="ts">
  import { commandForKey, isInField } from '../../app/commands.ts';
  import { getApp } from '../common/context.ts';

  const app = getApp();
  const { workspace } = app;

  function runShortcut(event: KeyboardEvent): void {
    const command = commandForKey(app.commands, event);
    if (!command || document.querySelector('dialog[open]')) return;
    // Stopped here, so that the editor does not also act on the key.
    event.preventDefault();
    event.stopPropagation();
    if (command.isEnabled && !event.repeat) command.run();
  }

  let wasOnButton = false;

  /** Quick clicks on a button are one press, unless it is made to repeat. The later ones would hit Stop or the next row, or take the focus. */
  function dropSecondClick(event: MouseEvent): void {
    if (event.detail === 1)
      wasOnButton =
        event.target instanceof Element &&
        !!event.target.closest('button:not([data-repeats]), [role=menuitem]');
    if (event.detail < 2 || !wasOnButton) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function carriesFiles(event: DragEvent): boolean {
    return event.dataTransfer?.types.includes('Files') ?? false;
  }

  /** A field on the page, such as that for a table, wants what is dropped or pasted. */
  const isTakenElsewhere = (): boolean => document.querySelector('[data-takes-drops]') !== null;

  function importDropped(event: DragEvent): void {
    const isForField = event.target instanceof Element && event.target.closest('[data-takes-files]');
    if (!carriesFiles(event) || isForField || isTakenElsewhere()) return;
    event.preventDefault();
    event.stopPropagation();
    workspace.dialog = { kind: 'import', source: { files: [...(event.dataTransfer?.files ?? [])] } };
  }

  /** A paste that no field takes is an import. */
  function importPasted(event: ClipboardEvent): void {
    const { clipboardData } = event;
    if (!clipboardData || isInField(event) || isTakenElsewhere()) return;
    const text = clipboardData.getData('text/plain');
    const files = [...clipboardData.files];
    if (files.length > 0) workspace.dialog = { kind: 'import', source: { files } };
    else if (text.trim()) workspace.dialog = { kind: 'import', source: { text } };
  }

  /** After Back it would stand over another tool or screen. One that may hold a long text stays. */
  function closeDialog(): void {
    if (!['import', 'connect', 'bridge', 'draft'].includes(workspace.dialog?.kind ?? ''))
      workspace.dialog = undefined;
  }
</script>

<svelte:window
  onkeydowncapture={runShortcut}
  onmousedowncapture={dropSecondClick}
  onclickcapture={dropSecondClick}
  ondragover={(event) => carriesFiles(event) && event.preventDefault()}
  ondropcapture={importDropped}
  onpaste={importPasted}
  onpopstate={closeDialog}
/>
