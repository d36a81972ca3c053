import { MergeView } from '@codemirror/merge';
import { EditorState, type EditorStateConfig } from '@codemirror/state';
import { EditorView, lineNumbers } from '@codemirror/view';
import { editorTheme } from '../editor/theme.ts';

const diffTheme = EditorView.theme({
  '&.cm-merge-a .cm-changedLine': { background: 'var(--danger-soft)' },
  '&.cm-merge-b .cm-changedLine': { background: 'var(--accent-soft)' },
  '&.cm-merge-a .cm-changedText': { background: 'color-mix(in srgb, var(--danger) 18%, transparent)' },
  '&.cm-merge-b .cm-changedText': { background: 'color-mix(in srgb, var(--accent) 18%, transparent)' },
  '.cm-gutters': { paddingLeft: '0.75rem' },
  // Many fonts lack the library's marks.
  '.cm-collapsedLines::before, .cm-collapsedLines::after': { display: 'none' },
  '.cm-collapsedLines': { background: 'var(--surface-hover)', color: 'var(--text-muted)' },
});

/** Gives the function that removes the view. */
export function showSideBySide(parent: HTMLElement, before: string, after: string): () => void {
  const side = (doc: string, label: string): EditorStateConfig => ({
    doc,
    extensions: [
      lineNumbers(),
      EditorView.lineWrapping,
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      editorTheme,
      diffTheme,
    ],
  });
  const view = new MergeView({
    parent,
    a: side(before, 'Left side'),
    b: side(after, 'Right side'),
    collapseUnchanged: { margin: 3 },
  });
  return () => view.destroy();
}
