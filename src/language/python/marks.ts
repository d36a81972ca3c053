import type { Diagnostic } from 'vscode-languageserver-protocol';
import { modulesToFetch, topOf } from '../../source/python-packages.ts';
import type { Document } from '../document.ts';
import { OWN_SOURCE, type Findings } from '../types.ts';
import { markOf, type Complaint, type Surroundings } from './certainty.ts';
import { withDollars } from './dollars.ts';
import { spanOf } from './positions.ts';
import type { Project } from './project.ts';

/** The protocol's number for a warning. What is milder is a note, such as the answer of `reveal_type`. */
const WARNING = 2;

export async function findingsOf(
  diagnostics: Diagnostic[],
  document: Document,
  project: Project,
  isKnownAt: Surroundings['isKnownAt'],
): Promise<Findings> {
  const { path, source, text } = document;
  const complaintsOf = (items: Diagnostic[]): Complaint[] =>
    document.inSource(
      items.map(({ range, code, message }) => ({
        ...spanOf(text, range),
        rule: code?.toString(),
        message: withDollars(typeof message === 'string' ? message : message.value),
      })),
    );
  const notes = complaintsOf(diagnostics.filter(({ severity = WARNING }) => severity > WARNING));
  const complaints = complaintsOf(diagnostics.filter(({ severity = WARNING }) => severity <= WARNING));
  const around: Surroundings = {
    source,
    everything: Array.from(project.documents.values(), (each) => each.source).join('\n'),
    module: path === OWN_SOURCE ? project.reading?.module : undefined,
    types: project.types,
    ownModules: project.modulesOf('project'),
    isKnownAt,
  };

  const marks = project.checks.get(path)?.marks(notes) ?? [];
  for (const complaint of complaints) {
    const mark = await markOf(complaint, around);
    // Each member of a union gets a complaint of its own.
    if (mark && !marks.some(({ from, to }) => from === mark.from && to === mark.to)) marks.push(mark);
  }
  return { marks, missingPackages: missingPackages(complaints, document, project) };
}

function missingPackages(complaints: Complaint[], { path, source }: Document, project: Project): string[] {
  const unresolved = complaints.filter(({ rule }) => rule === 'reportMissingImports');
  if (unresolved.length === 0) return [];
  const wanted = modulesToFetch({ ...project.code.tool, ...(path === OWN_SOURCE && { source }) }).map(topOf);
  const held = project.modulesOf('packages');
  const tops = new Set(unresolved.map(({ from, to }) => topOf(source.slice(from, to))));
  return [...tops].filter((top) => wanted.includes(top) && !held.has(top));
}
