import {
  closeCompletion,
  insertCompletionText,
  selectedCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import { EditorState, Prec, type Extension } from '@codemirror/state';
import { keymap, type EditorView } from '@codemirror/view';
import type { CompletionOption } from '../../../language/types.ts';
import { descriptionView } from './description-view.ts';
import type { AskAbout } from './types.ts';

const WORD = /^[\p{ID_Continue}$]*$/u;
/** A name that is being typed, a dot that is in no number, or the names of a Python import. */
const IN_CODE =
  /(?<![\p{ID_Continue}$])[\p{ID_Start}_$][\p{ID_Continue}$]*\.?$|[^\d.]\.$|^\s*from \S+ import $/u;
/** What may be a key, the value of an enum or the path of a module. */
const IN_STRING = /["'][\w$@./:-]*$/;

export function codeCompletion(ask: AskAbout): Extension {
  const data = [{ autocomplete: (context: CompletionContext) => complete(context, ask) }];
  return [
    EditorState.languageData.of(() => data),
    Prec.highest(keymap.of([{ key: 'Enter', run: closeIfTyped }])),
  ];
}

async function complete(context: CompletionContext, ask: AskAbout): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  if (!explicit && !isWanted(context)) return null;
  const stale = new AbortController();
  context.addEventListener('abort', () => stale.abort());
  const found = await ask(state, 'completions', [pos], stale.signal);
  if (!found?.options.length) return null;

  const info = async ({ label }: Completion): Promise<Node | null> => {
    const description = await ask(state, 'describeCompletion', [pos, label]);
    return description ? descriptionView(state, description) : null;
  };
  const optionOf = ({ edit, ...option }: CompletionOption): Completion => ({
    ...option,
    info,
    apply:
      edit &&
      ((view, _option, _from, to) =>
        view.dispatch(insertCompletionText(view.state, edit.insert, edit.from, to))),
  });
  const typed = state.sliceDoc(found.from, pos);
  // A service may have left out what does not fit the letters so far.
  const validFor = (text: string): boolean => text.startsWith(typed) && WORD.test(text.slice(typed.length));
  return { from: found.from, options: found.options.map(optionOf), validFor };
}

function isWanted(context: CompletionContext): boolean {
  const { state, pos } = context;
  const { name, from, to } = syntaxTree(state).resolveInner(pos, -1);
  if (name.includes('Comment')) return false;
  if (name !== 'String') return context.matchBefore(IN_CODE) !== null;
  const isClosed = pos === to && pos > from + 1 && /["']/.test(state.sliceDoc(pos - 1, pos));
  return !isClosed && context.matchBefore(IN_STRING) !== null;
}

/** Enter after a word that is typed in full starts a new line. */
function closeIfTyped(view: EditorView): boolean {
  const { state } = view;
  const { head } = state.selection.main;
  const [word] = /[\p{ID_Continue}$]+$/u.exec(state.sliceDoc(state.doc.lineAt(head).from, head)) ?? [];
  if (word !== undefined && selectedCompletion(state)?.label === word) closeCompletion(view);
  return false;
}
