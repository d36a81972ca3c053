import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const floating = {
  border: '1px solid var(--line-strong)',
  borderRadius: 'var(--radius)',
  background: 'var(--surface-raised)',
};

/** Made of the page's design tokens, so that it follows light and dark by itself. */
export const editorTheme: Extension = [
  EditorView.theme({
    '&': { height: '100%', fontSize: 'var(--text-code)' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--font-code)', fontVariantLigatures: 'none', lineHeight: '1.6' },
    '.cm-content': { padding: '0.625rem 0' },
    '.cm-cursor': { borderLeft: '2px solid var(--accent)' },
    '.cm-gutters': { border: 'none', background: 'var(--surface)', color: 'var(--text-muted)' },
    '.cm-gutter-lint': { width: '1.1rem' },
    '.cm-lint-marker': { width: '0.7rem', height: '0.7rem', marginLeft: '0.15rem' },
    '.cm-lineNumbers .cm-gutterElement': { padding: '0 0.6rem 0 0' },
    '.cm-activeLine, .cm-activeLineGutter': { background: 'none' },
    '&.cm-focused .cm-activeLine': { background: 'color-mix(in srgb, var(--text) 4%, transparent)' },
    '&.cm-focused .cm-activeLineGutter': { color: 'var(--text)' },
    '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
      background: 'var(--code-selection)',
    },
    '.cm-selectionMatch, &.cm-focused .cm-matchingBracket': {
      background: 'color-mix(in srgb, var(--accent) 16%, transparent)',
    },
    '.cm-tooltip': { ...floating, boxShadow: 'var(--shadow)', fontFamily: 'var(--font)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { padding: '0.2rem', fontFamily: 'var(--font-code)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '0.2rem 0.5rem', borderRadius: '4px' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent-soft)', color: 'inherit' },
    '.cm-completionDetail': { color: 'var(--text-muted)', fontStyle: 'normal' },
    '.cm-completionIcon': { width: '1.1em', paddingRight: '0.5em', color: 'var(--text-muted)', opacity: '1' },
    '.cm-completionMatchedText': { color: 'var(--accent)', fontWeight: '600', textDecoration: 'none' },
    '.cm-tooltip.cm-completionInfo': { padding: '0' },
    '.cm-tooltip-section:not(:first-child)': { borderTop: '1px solid var(--line)' },
    '.cm-diagnostic': { maxWidth: 'min(36rem, 90vw)', padding: '0.35rem 0.6rem', marginLeft: '0' },
    '.cm-diagnostic-error': { borderLeft: '3px solid var(--danger)' },
    '.cm-diagnostic-warning': { borderLeft: '3px solid var(--warning)' },
    '.cm-panel.cm-panel-lint': { fontFamily: 'var(--font)' },
    '.cm-panel.cm-panel-lint ul': { maxHeight: '9rem' },
    '.cm-panel.cm-panel-lint .cm-diagnostic': { maxWidth: 'none', paddingRight: '1.75rem' },
    '.cm-panel.cm-panel-lint ul [aria-selected], .cm-panel.cm-panel-lint ul:focus [aria-selected]': {
      background: 'var(--accent-soft)',
      color: 'inherit',
    },
    '.cm-panel.cm-panel-lint [name=close]': { top: '0.25rem', right: '0.5rem', fontSize: '1rem' },
    '.cm-panels': { borderColor: 'var(--line)', background: 'var(--surface-sunken)', color: 'inherit' },
    '.cm-button, .cm-textfield': { ...floating, fontSize: 'var(--text-small)' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.modifier], color: 'var(--code-keyword)' },
      { tag: [tags.string, tags.regexp], color: 'var(--code-string)' },
      { tag: [tags.number, tags.bool, tags.null, tags.escape], color: 'var(--code-number)' },
      {
        tag: [
          tags.function(tags.variableName),
          tags.function(tags.definition(tags.variableName)),
          tags.propertyName,
        ],
        color: 'var(--code-name)',
      },
      { tag: [tags.typeName, tags.className], color: 'var(--code-type)' },
      { tag: tags.comment, color: 'var(--text-muted)' },
    ]),
  ),
];
