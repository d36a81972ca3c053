// What a person asks of a language service. Each throws an error whose message says why it cannot be done.
import { isolateHistory } from '@codemirror/commands';
import { EditorView, getDialog, showDialog } from '@codemirror/view';
import { ask } from '../../../language/client.ts';
import { isPython } from '../../../language/sources.ts';
import type { Code, Elsewhere } from '../../../language/types.ts';
import { isFreeName } from '../../../source/variables.ts';
import type { CodeHost } from './types.ts';

export interface Editing {
  view: EditorView;
  host: CodeHost;
  /** The person may leave while a service starts. */
  isOpen: () => boolean;
}

const RENAME_DIALOG = 'cm-rename';
const OWN_STEP = isolateHistory.of('full');

const codeIn = ({ view, host }: Editing): Code => ({ ...host.code(), text: view.state.doc.toString() });

export async function formatCode(editing: Editing): Promise<void> {
  const { view, host, isOpen } = editing;
  if (view.state.readOnly) return;
  const code = codeIn(editing);
  const [formatted, { diff }] = await Promise.all([ask(code, 'format', []), import('@codemirror/merge')]);
  if (!isOpen()) return;
  const now = view.state.doc.toString();
  if ('error' in formatted)
    return host.notices.tell(`The code does not parse, so it was not formatted. ${formatted.error}`);
  if (now !== code.text) return now === formatted.text ? undefined : formatCode(editing);
  if (now === formatted.text) return host.notices.tell('The code is formatted already.');
  // Only what differs is replaced, so that the cursor stays.
  const changes = diff(now, formatted.text, { timeout: 200 }).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: formatted.text.slice(fromB, toB),
  }));
  view.dispatch({ changes, annotations: OWN_STEP, scrollIntoView: true });
}

export async function goToDefinition(editing: Editing): Promise<void> {
  const { view, host, isOpen } = editing;
  const { doc, selection } = view.state;
  const code = codeIn(editing);
  const place = await ask(code, 'definition', [selection.main.head]);
  if (!isOpen() || view.state.doc !== doc) return;
  if (typeof place === 'string') return host.notices.tell(NO_DEFINITION[place]);
  if (place.path !== code.path) return host.openFile(place.path, place.line);
  view.dispatch({
    selection: { anchor: place.from },
    effects: EditorView.scrollIntoView(place.from, { y: 'center' }),
  });
}

const NO_DEFINITION: Record<Elsewhere, string> = {
  input: "It comes from the tool's schema, and has no definition in the code.",
  library: 'It is built in or comes from a package. Point at it to see its type.',
  unknown: 'No definition was found for what is at the cursor.',
};

const NO_RENAME: Record<Elsewhere, string> = {
  input: "It comes from the tool's schema. Rename an input on the Inputs tab.",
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

  const renaming = await host.prepareRename(code, oldName, name);
  const edits = await ask(renaming.code, 'rename', [word.from, name]);
  if (typeof edits === 'string') return host.notices.tell(NO_RENAME[edits]);
  if (!isOpen() || view.state.doc !== doc) throw new Error('The code has changed meanwhile.');
  // Undo in this editor would take back only its own part of a wider rename.
  const isOnlyHere = Object.keys(edits).every((path) => path === code.path);
  if (isOnlyHere) view.dispatch({ changes: edits[code.path], annotations: OWN_STEP });
  await renaming.apply(edits, isOnlyHere);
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
