import { MergeView, unifiedMergeView } from '@codemirror/merge';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, lineNumbers } from '@codemirror/view';
import { editorTheme } from './editor/theme.ts';

const diffTheme = EditorView.theme({
  '&.cm-merge-a .cm-changedLine, .cm-deletedChunk': { background: 'var(--danger-soft)' },
  '&.cm-merge-b .cm-changedLine': { background: 'var(--accent-soft)' },
  '&.cm-merge-a .cm-changedText, &.cm-merge-b .cm-deletedChunk .cm-deletedText': {
    background: 'color-mix(in srgb, var(--danger) 18%, transparent)',
  },
  '&.cm-merge-b .cm-changedText': { background: 'color-mix(in srgb, var(--accent) 18%, transparent)' },
  '.cm-gutters': { paddingLeft: '0.75rem' },
  // Many fonts lack the library's marks.
  '.cm-collapsedLines::before, .cm-collapsedLines::after': { display: 'none' },
  '.cm-collapsedLines': { background: 'var(--surface-hover)', color: 'var(--text-muted)' },
});

const collapseUnchanged = { margin: 3 };

function readOnly(label: string): Extension {
  return [
    lineNumbers(),
    EditorView.lineWrapping,
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    editorTheme,
    diffTheme,
  ];
}

/** Gives the function that removes the view. */
export function showSideBySide(parent: HTMLElement, before: string, after: string): () => void {
  const view = new MergeView({
    parent,
    a: { doc: before, extensions: readOnly('Left side') },
    b: { doc: after, extensions: readOnly('Right side') },
    collapseUnchanged,
  });
  return () => view.destroy();
}

/** The same in one column, with each old passage above what replaced it. */
export function showInOneColumn(parent: HTMLElement, before: string, after: string): () => void {
  const changes = unifiedMergeView({ original: before, mergeControls: false, collapseUnchanged });
  const view = new EditorView({ parent, doc: after, extensions: [readOnly('Changes'), changes] });
  return () => view.destroy();
}
