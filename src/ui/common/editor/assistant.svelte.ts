import { forEachDiagnostic, setDiagnosticsEffect } from '@codemirror/lint';
import { Compartment, type EditorState, type Extension } from '@codemirror/state';
import { EditorView, ViewPlugin, activateHover, hoverTooltip, keymap, type Command } from '@codemirror/view';
import { causeOf } from '../../../app/notices.svelte.ts';
import { ask, isServiceRunning } from '../../../language/client.ts';
import { yieldToPython } from '../../../sandbox/python/client.ts';
import { readPreference, writePreference } from '../../../storage/preferences.ts';
import { MAX_SOURCE_BYTES } from '../../../tool/limits.ts';
import { arrive, formatCode, goToDefinition, renameSymbol, type Editing } from './code-actions.ts';
import { codeCompletion } from './code-completion.ts';
import { descriptionTheme, descriptionView } from './description-view.ts';
import { replaceDiagnostics } from './diagnostics.ts';
import { signatureHelp } from './signature-help.ts';
import type { AskAbout, CodeHost } from './types.ts';

const MAX_MARKS = 200;

/** Brings a language service's help to one editor. Nothing waits for the service but what is asked of it. */
export class Assistant {
  /** Someone has begun to edit, here or in other code of this language. */
  isActive = $state(false);
  /** Until the first marks have come. */
  isLoading = $state(true);
  failure = $state<string>();
  errors = $state(0);
  warnings = $state(0);
  /** The lines, from 1, on which the service has found an error. */
  errorLines = $state.raw<number[]>([]);
  missingPackages = $state.raw<string[]>([]);
  wrapsLines = $state(readPreference('wrap-lines') === 'yes');
  view: EditorView | undefined;
  readonly #host: CodeHost;
  readonly #wrapping = new Compartment();

  constructor(host: CodeHost) {
    this.#host = host;
    this.isActive = isServiceRunning(host.code());
  }

  /** For what nobody waits for. A failure shows with the next marks. */
  readonly #ask: AskAbout = (state, question, values, signal) =>
    this.isActive && state.doc.length <= MAX_SOURCE_BYTES
      ? ask({ ...this.#host.code(), text: state.doc.toString() }, question, values, signal).catch(
          () => undefined,
        )
      : Promise.resolve(undefined);

  readonly #hover = hoverTooltip(
    async ({ state }, at) => {
      const found = await this.#ask(state, 'hover', [at]);
      if (!found) return null;
      return {
        pos: found.from,
        end: found.to,
        above: true,
        create: () => ({ dom: descriptionView(state, found) }),
      };
    },
    { hideOnChange: true },
  );

  readonly actions = {
    format: () => this.#act('format the code', formatCode),
    goToDefinition: () => this.#act('find the definition', goToDefinition),
    rename: () => this.#act('rename it', renameSymbol),
    showType: (): true => {
      const { view } = this;
      view?.focus();
      if (view)
        activateHover(view, view.state.selection.main.head, 1, {
          tooltip: this.#hover,
          until: ({ selection, docChanged }) => docChanged || !!selection,
        });
      return true;
    },
    toggleWrapping: (): true => {
      this.wrapsLines = !this.wrapsLines;
      writePreference('wrap-lines', this.wrapsLines ? 'yes' : 'no');
      this.view?.dispatch({ effects: this.#wrapping.reconfigure(this.#wrappingExtension()) });
      return true;
    },
  } satisfies Record<string, Command>;

  extension(): Extension {
    const { format, goToDefinition: jump, rename, showType, toggleWrapping } = this.actions;
    return [
      ViewPlugin.define((view) => {
        this.view = view;
        queueMicrotask(() => arrive(this.#editing(view)));
        return { destroy: () => (this.view = undefined) };
      }),
      codeCompletion(this.#ask),
      signatureHelp(this.#ask),
      this.#hover,
      descriptionTheme,
      this.#wrapping.of(this.#wrappingExtension()),
      EditorView.contentAttributes.of({ 'aria-keyshortcuts': 'F1 F2 F12 Shift+Alt+F' }),
      keymap.of([
        { key: 'F1', run: showType },
        { key: 'F2', run: rename },
        { key: 'F12', run: jump },
      ]),
      // As in VS Code, which leaves the other key for going to a definition.
      EditorView.clickAddsSelectionRange.of((event) => event.altKey),
      EditorView.domEventHandlers({
        focus: () => void (this.isActive = true),
        mousedown(event, view) {
          const at = (event.ctrlKey || event.metaKey) && event.button === 0 ? view.posAtCoords(event) : null;
          if (at !== null) view.dispatch({ selection: { anchor: at } });
          return at !== null && jump();
        },
        // By the key's place, since on a Mac these type characters. With AltGr, Ctrl is down too.
        keydown({ altKey, ctrlKey, metaKey, shiftKey, code, key }) {
          if (!altKey || ctrlKey || metaKey) return false;
          if (shiftKey && code === 'KeyF') return format();
          return !shiftKey && ['z', 'Ω'].includes(key) && toggleWrapping();
        },
      }),
      EditorView.updateListener.of(({ state, transactions }) => {
        if (transactions.some(({ effects }) => effects.some((effect) => effect.is(setDiagnosticsEffect))))
          this.#count(state);
      }),
    ];
  }

  /** Renews the marks, unless the code changes first. */
  async check(signal: AbortSignal): Promise<void> {
    if (!isServiceRunning(this.#host.code())) await yieldToPython();
    const doc = this.view?.state.doc;
    if (!doc) return;
    const code = { ...this.#host.code(), text: doc.toString() };
    try {
      if (doc.length > MAX_SOURCE_BYTES) throw new Error('The code is too long to be checked.');
      const [findings] = await ask(code, 'marks', [[code.path]], signal);
      if (signal.aborted || this.view?.state.doc !== doc) return;
      const marks = findings?.marks.slice(0, MAX_MARKS) ?? [];
      replaceDiagnostics(this.view, 'service', marks);
      this.errorLines = marks.flatMap(({ severity, from }) =>
        severity === 'error' ? doc.lineAt(from).number : [],
      );
      this.missingPackages = findings?.missingPackages ?? [];
      this.failure = undefined;
    } catch (error) {
      if (signal.aborted) return;
      // They would be about code that has changed since.
      if (this.view) replaceDiagnostics(this.view, 'service', []);
      this.errorLines = [];
      this.failure = causeOf(error);
    }
    this.isLoading = false;
  }

  #act(what: string, action: (editing: Editing) => Promise<void>): true {
    const { view } = this;
    this.isActive = true;
    view?.focus();
    if (view) void this.#host.notices.attempt(what, () => action(this.#editing(view)));
    return true;
  }

  #editing(view: EditorView): Editing {
    return { view, host: this.#host, isOpen: () => this.view === view };
  }

  #count(state: EditorState): void {
    const severities: string[] = [];
    forEachDiagnostic(state, ({ severity }) => severities.push(severity));
    const errors = severities.filter((severity) => severity === 'error').length;
    [this.errors, this.warnings] = [errors, severities.length - errors];
  }

  #wrappingExtension(): Extension {
    return this.wrapsLines ? EditorView.lineWrapping : [];
  }
}
