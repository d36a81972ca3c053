import { historyField } from '@codemirror/commands';
import { Annotation, Compartment, EditorState, Transaction } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { baseExtensions } from './base-extensions.ts';
import { changesBetween } from './changes.ts';
import { replaceDiagnostics } from './diagnostics.ts';
import { languageSupport } from './languages.ts';
import type { EditorLanguage, EditorOptions, Problem } from './types.ts';

const REMEMBERED_DOCUMENTS = 30;
const FIELDS = { history: historyField };

const closedDocuments = new Map<string, { doc: string }>();
const fromOutside = Annotation.define<true>();

function startingAt(line: number | undefined, state: EditorState): EditorState {
  if (line === undefined || line > state.doc.lines) return state;
  return state.update({ selection: { anchor: state.doc.line(line).from } }).state;
}

/** CodeMirror behind the few verbs that the app needs. */
export class CodeEditor {
  readonly #view: EditorView;
  readonly #options: EditorOptions;
  readonly #languageSlot = new Compartment();
  readonly #readOnlySlot = new Compartment();
  #language: EditorLanguage;
  #text: string;

  constructor(parent: HTMLElement, options: EditorOptions) {
    this.#options = options;
    this.#language = options.language;
    this.#text = options.value;
    const extensions = [
      options.extension ?? [],
      baseExtensions,
      this.#readOnlySlot.of([]),
      this.#languageSlot.of(languageSupport(options.language, options.tool)),
      // With a tabindex, accessibility checkers see that the scrolling area can be reached by keyboard.
      EditorView.contentAttributes.of({ 'aria-label': options.label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.some((transaction) => transaction.annotation(fromOutside))) return;
        this.#text = state.doc.toString();
        options.onchange(
          this.#text,
          transactions.some((transaction) => transaction.isUserEvent('input.paste')),
        );
      }),
    ];
    const closed = closedDocuments.get(options.documentId);
    const state =
      closed?.doc === options.value
        ? EditorState.fromJSON(closed, { extensions }, FIELDS)
        : startingAt(options.startLine, EditorState.create({ doc: options.value, extensions }));
    this.#view = new EditorView({
      parent,
      state,
      // It also scrolls whatever holds the editor, such as a dialog.
      scrollTo:
        state.selection.main.head > 0
          ? EditorView.scrollIntoView(state.selection.main, { y: 'center' })
          : undefined,
    });
    this.#view.setTabFocusMode(true);
  }

  setLanguage(language: EditorLanguage): void {
    if (language === this.#language) return;
    this.#language = language;
    this.#view.dispatch({
      effects: this.#languageSlot.reconfigure(languageSupport(language, this.#options.tool)),
    });
  }

  setReadOnly(isReadOnly: boolean): void {
    this.#view.dispatch({ effects: this.#readOnlySlot.reconfigure(EditorState.readOnly.of(isReadOnly)) });
  }

  /** Undo leaves such a change alone. */
  setText(text: string): void {
    if (text === this.#text) return;
    this.#text = text;
    const { state } = this.#view;
    this.#view.dispatch({
      changes: changesBetween(state.doc.toString(), state.toText(text).toString()),
      annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
    });
  }

  setProblem(problem: Problem | undefined): void {
    const { state } = this.#view;
    const diagnostics = [];
    if (problem?.line !== undefined) {
      const { from, to, text } = state.doc.line(Math.min(problem.line, state.doc.lines));
      diagnostics.push({
        from: Math.max(from, to - text.trimStart().length),
        to,
        severity: 'error' as const,
        message: problem.message,
      });
    }
    replaceDiagnostics(this.#view, 'run', diagnostics);
  }

  showLine(number: number): void {
    const { doc } = this.#view.state;
    const { to } = doc.line(Math.min(number, doc.lines));
    this.#view.dispatch({
      selection: { anchor: to },
      effects: EditorView.scrollIntoView(to, { y: 'center' }),
    });
    this.#view.focus();
  }

  destroy(): void {
    const { documentId } = this.#options;
    closedDocuments.delete(documentId);
    closedDocuments.set(documentId, this.#view.state.toJSON(FIELDS) as { doc: string });
    for (const id of [...closedDocuments.keys()].slice(0, -REMEMBERED_DOCUMENTS)) closedDocuments.delete(id);
    this.#view.destroy();
  }
}
