// A declaration with its documentation, as tooltips show it. Both come from strangers' code, and stay text.
import { highlightingFor, language } from '@codemirror/language';
import type { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { highlightCode } from '@lezer/highlight';
import type { Description, Span } from '../../../language/types.ts';

const MAX_LENGTH = 3000;

export const descriptionTheme = EditorView.theme({
  '.cm-description': {
    display: 'grid',
    gap: '0.35rem',
    maxWidth: 'min(34rem, 90vw)',
    maxHeight: '16rem',
    padding: '0.4rem 0.6rem',
    overflow: 'auto',
    overflowWrap: 'anywhere',
    whiteSpace: 'pre-wrap',
  },
  '.cm-description.cm-signature': { maxHeight: '7.5rem' },
  '.cm-description code': { fontSize: 'inherit' },
  '.cm-description p': { color: 'var(--text-muted)' },
  '.cm-description mark': {
    borderRadius: '3px',
    background: 'var(--accent-soft)',
    color: 'var(--accent)',
    fontWeight: '600',
  },
});

export function descriptionView(
  state: EditorState,
  { code, documentation }: Description,
  marked?: Span,
): HTMLElement {
  const view = element(
    'div',
    element('code', ...(marked ? withMark(code, marked) : highlighted(state, code))),
  );
  view.className = 'cm-description';
  if (documentation) view.append(element('p', documentation.slice(0, MAX_LENGTH)));
  return view;
}

function withMark(code: string, { from, to }: Span): (Node | string)[] {
  return [code.slice(0, from), element('mark', code.slice(from, to)), code.slice(to, MAX_LENGTH)];
}

function highlighted(state: EditorState, whole: string): (Node | string)[] {
  const code = whole.slice(0, MAX_LENGTH);
  const tree = state.facet(language)?.parser.parse(code);
  if (!tree) return [code];
  const pieces: (Node | string)[] = [];
  highlightCode(
    code,
    tree,
    { style: (tags) => highlightingFor(state, tags) },
    (text, className) => pieces.push(Object.assign(element('span', text), { className })),
    () => pieces.push('\n'),
  );
  return pieces;
}

function element(name: string, ...children: (Node | string)[]): HTMLElement {
  const created = document.createElement(name);
  created.append(...children);
  return created;
}
