import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { lintGutter, lintKeymap } from '@codemirror/lint';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { EditorState, Prec, type Extension } from '@codemirror/state';
import {
  EditorView,
  drawSelection,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { editorTheme } from './theme.ts';

/** Tab indents only after a click or another key in the editor, so that tabbing through the page is not trapped. */
const tabIndentsOnceInUse = [
  Prec.highest(
    EditorView.domEventObservers({
      blur: (_event, view) => view.setTabFocusMode(true),
      mousedown: (_event, view) => view.setTabFocusMode(false),
      input: (_event, view) => view.setTabFocusMode(false),
      keyup({ key }, view) {
        // CodeMirror's own Escape lasts two seconds, and is lost to a completion that is still being looked up.
        if (!['Tab', 'Shift'].includes(key)) view.setTabFocusMode(key === 'Escape');
      },
    }),
  ),
  keymap.of([
    { key: 'Tab', run: acceptCompletion },
    { key: 'Tab', run: indentMore, shift: indentLess },
  ]),
];

export const baseExtensions: Extension = [
  lintGutter(),
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightActiveLine(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  history(),
  drawSelection(),
  EditorState.allowMultipleSelections.of(true),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion(),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap, ...lintKeymap]),
  tabIndentsOnceInUse,
  editorTheme,
];
