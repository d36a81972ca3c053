// What a person asks of a language service.
import { isolateHistory } from '@codemirror/commands';
import { EditorView, getDialog, showDialog } from '@codemirror/view';
import { ask } from '../../../language/client.ts';
import { isPython } from '../../../language/sources.ts';
import type { Code, Elsewhere, FileSpan } from '../../../language/types.ts';
import { isFreeName } from '../../../source/variables.ts';
import { changesBetween } from './changes.ts';
import type { CodeHost } from './types.ts';

export interface Editing {
  view: EditorView;
  host: CodeHost;
  /** The person may leave while a service starts. */
  isOpen: () => boolean;
}

const RENAME_DIALOG = 'cm-rename';
const OWN_STEP = isolateHistory.of('full');

let destination: FileSpan | undefined;

const codeIn = ({ view, host }: Editing): Code => ({ ...host.code(), text: view.state.doc.toString() });

export async function formatCode(editing: Editing): Promise<void> {
  const { view, host, isOpen } = editing;
  if (view.state.readOnly) return;
  const code = codeIn(editing);
  const formatted = await ask(code, 'format', []);
  if (!isOpen()) return;
  const now = view.state.doc.toString();
  if ('error' in formatted)
    return host.notices.tell(`The code does not parse, so it was not formatted. ${formatted.error}`);
  if (now !== code.text) return now === formatted.text ? undefined : formatCode(editing);
  if (now === formatted.text) return host.notices.tell('The code is formatted already.');
  view.dispatch({
    changes: changesBetween(now, formatted.text),
    annotations: OWN_STEP,
    scrollIntoView: true,
  });
}

export async function goToDefinition(editing: Editing): Promise<void> {
  const { view, host, isOpen } = editing;
  const { doc, selection } = view.state;
  const code = codeIn(editing);
  const place = await ask(code, 'definition', [selection.main.head]);
  if (!isOpen() || view.state.doc !== doc) return;
  if (typeof place === 'string') return host.notices.tell(NO_DEFINITION[place]);
  if (place.path === code.path) return select(view, place.from);
  destination = place;
  host.openFile(place.path);
}

/** For an editor that has just opened. It may be where a definition was found. */
export function arrive({ view, host, isOpen }: Editing): void {
  const place = destination;
  destination = undefined;
  if (place?.path === host.code().path && isOpen()) select(view, Math.min(place.from, view.state.doc.length));
}

function select(view: EditorView, anchor: number): void {
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
  view.focus();
}

const NO_DEFINITION: Record<Elsewhere, string> = {
  input: "It comes from the tool's schema, and has no definition in the code.",
  library: 'It is built in or comes from a package. Point at it to see its type.',
  unknown: 'No definition was found for what is at the cursor.',
};

const NO_RENAME: Record<Elsewhere, string> = {
  input:
    'Its name decides which input it gets. To rename an input, change it on the Inputs tab and in the code.',
  library: 'It is built in or comes from a package, so it cannot be renamed.',
  unknown: 'There is nothing to rename at the cursor.',
};

export async function renameSymbol(editing: Editing): Promise<void> {
  const { view, host, isOpen } = editing;
  if (view.state.readOnly) return;
  const open = getDialog(view, RENAME_DIALOG);
  if (open) return open.dom.querySelector('input')?.focus();
  const { doc, selection } = view.state;
  const word = view.state.wordAt(selection.main.head);
  if (!word) return host.notices.tell(NO_RENAME.unknown);
  const oldName = doc.sliceString(word.from, word.to);

  const name = await askForName(view, oldName);
  if (name === undefined || name === oldName || !isOpen()) return;
  const code = codeIn(editing);
  if (!isFreeName(name, isPython(code) ? 'python' : 'javascript'))
    return host.notices.tell(`"${name}" cannot be a name in this language.`);
  if (view.state.doc !== doc) throw new Error('The code has changed meanwhile.');

  const edits = await host.renameSymbol({ code, at: word.from, oldName, newName: name });
  if (typeof edits === 'string') return host.notices.tell(NO_RENAME[edits]);
  if (edits.length === 0) return;
  if (!isOpen() || view.state.doc !== doc) throw new Error('The code has changed meanwhile.');
  view.dispatch({ changes: edits, annotations: OWN_STEP });
}

async function askForName(view: EditorView, value: string): Promise<string | undefined> {
  const { result, close } = showDialog(view, {
    label: 'New name',
    input: { name: 'name', value, spellcheck: 'false', autocomplete: 'off', autocapitalize: 'off' },
    submitLabel: 'Rename',
    class: RENAME_DIALOG,
    focus: true,
    top: true,
  });
  const form = await result;
  view.dispatch({ effects: close });
  return form?.querySelector('input')?.value.trim();
}
