import { forEachDiagnostic, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import type { EditorView } from '@codemirror/view';

/** A run's error and a language service's marks come at different times. */
type Origin = 'run' | 'service';

type Traced = Diagnostic & { origin?: Origin };

/** Those of the other origin stay where edits have moved them. */
export function replaceDiagnostics(view: EditorView, origin: Origin, diagnostics: Diagnostic[]): void {
  const all: Traced[] = [];
  forEachDiagnostic(view.state, (diagnostic, from, to) => all.push({ ...diagnostic, from, to }));
  const others = all.filter((diagnostic) => diagnostic.origin !== origin);
  if (others.length === all.length && diagnostics.length === 0) return;
  view.dispatch(setDiagnostics(view.state, [...others, ...diagnostics.map((each) => ({ ...each, origin }))]));
}
