// What the two services share: they see documents, and the page sees only the person's own text.
import { declaredInputs } from '../schema/references.ts';
import { inputNames } from '../tool/inputs.ts';
import type { Tool } from '../tool/types.ts';
import { Document, HIDDEN, type Note } from './document.ts';
import { sourcesOf } from './sources.ts';
import type {
  Archive,
  Code,
  Completions,
  Description,
  Edit,
  Edits,
  Elsewhere,
  Findings,
  Job,
  Questions,
  Signature,
  Span,
} from './types.ts';

/** For both formatters. Their own defaults would break lines that the editor has room for. */
export const LINE_WIDTH = 100;

export const isCompleting = (question: keyof Questions): boolean =>
  question === 'completions' || question === 'describeCompletion';

type Eventually<Value> = Value | Promise<Value>;

export interface Location extends Span {
  document: Document | Exclude<Elsewhere, 'unknown'>;
}

/** One version of the code, loaded. Offsets are in a document's `text`, but those of marks are in its `source`. */
export interface Program {
  documents: Map<string, Document>;
  marks(document: Document): Eventually<Findings>;
  completions(document: Document, at: number): Eventually<Completions | undefined>;
  describeCompletion(document: Document, at: number, label: string): Eventually<Description | undefined>;
  hover(document: Document, at: number): Eventually<(Description & Span) | undefined>;
  signature(document: Document, at: number): Eventually<Signature | undefined>;
  definitions(document: Document, at: number): Eventually<Location[]>;
  rename(document: Document, at: number, name: string): Eventually<(Location & Edit)[]>;
}

export interface LanguageService {
  /** The program serves until the next call. */
  load(code: Code, packages: Archive[], question: keyof Questions): Promise<Program>;
  entryOf(tool: Tool): string | undefined;
  /** Throws if the source does not parse. */
  format(source: string, code: Code): Promise<string>;
}

type Answers = {
  [Name in keyof Questions]: (
    ...values: Parameters<Questions[Name]>
  ) => Eventually<ReturnType<Questions[Name]>>;
};

export async function answer(
  service: LanguageService,
  { code, packages, question, values }: Job,
): Promise<unknown> {
  if (question === 'format') return format(service, code);
  if (question === 'entry') return service.entryOf(code.tool);
  const program = await service.load(code, packages, question);
  const answers = answersOf(code, program, program.documents.get(code.path) ?? new Document(code.path, ''));
  return (answers[question] as (...values: unknown[]) => unknown)(...values);
}

async function format(service: LanguageService, code: Code): Promise<ReturnType<Questions['format']>> {
  try {
    return { text: await service.format(sourcesOf(code).get(code.path) ?? '', code) };
  } catch (error) {
    // What follows the first line is a picture of the code.
    return { error: (error as Error).message.replace(/\n[^]*/, '') };
  }
}

function answersOf(code: Code, program: Program, document: Document): Omit<Answers, 'format' | 'entry'> {
  return {
    async marks(paths) {
      const findings: Findings[] = [];
      for (const path of paths) {
        const each = program.documents.get(path);
        const { marks = [], missingPackages = [] } = each ? await program.marks(each) : {};
        findings.push({ marks: marks.sort((a, b) => a.from - b.from), missingPackages });
      }
      return findings;
    },

    async completions(at) {
      const found = await program.completions(document, document.cursorToText(at));
      if (!found) return undefined;
      const options = found.options
        .filter(({ label }) => !label.startsWith(HIDDEN))
        .map(({ edit, ...option }) => ({
          ...option,
          edit: edit && { ...edit, from: document.toSource(edit.from) },
        }));
      return { from: document.toSource(found.from), options };
    },

    async describeCompletion(at, label) {
      const found = await program.describeCompletion(document, document.cursorToText(at), label);
      const note = document.notes.find(({ from, to }) => document.source.slice(from, to) === label);
      const isMember = /\.[\w$]*$/.test(document.source.slice(Math.max(0, at - 200), at));
      return found && { ...found, documentation: (!isMember && note?.description) || found.documentation };
    },

    hover: (at) => hover(program, document, at),
    signature: (at) => program.signature(document, document.cursorToText(at)),

    async definition(at) {
      const locations = await program.definitions(document, inWord(document, at));
      for (const { document: target, ...place } of locations) {
        const span = typeof target === 'object' && target.spanInSource(place);
        if (span) return { ...span, path: target.path };
      }
      return elsewhere(locations) ?? 'unknown';
    },

    async rename(at, name) {
      const definitions = await program.definitions(document, inWord(document, at));
      // A name that is imported is renamed where it is made, so a library's would have to change too.
      const refusal = elsewhere(definitions);
      if (refusal) return refusal;
      // Only an input that was read from the code follows its parameter.
      const note = noteOf(document, definitions);
      const { input } = note ?? {};
      if (input !== undefined && !declaredInputs(code.tool.parsed?.inputSchema ?? {}).has(input))
        return 'input';
      if (note && [...inputNames(code.tool), 'input', 'context'].includes(name.replace(/^\$/, '')))
        return 'input';
      const found = await program.rename(document, inWord(document, at), name);
      const edits: Edits = {};
      for (const { document: target, insert, ...place } of found.toSorted((a, b) => a.from - b.from)) {
        if (typeof target === 'string') return target;
        const span = target.spanInSource(place);
        if (span) (edits[target.path] ??= []).push({ ...span, insert });
      }
      return found.length > 0 ? edits : 'unknown';
    },
  };
}

async function hover(
  program: Program,
  document: Document,
  at: number,
): Promise<(Description & Span) | undefined> {
  const own = document.notes.find(({ from, to }) => from <= at && at <= to);
  const { typedAt } = own ?? {};
  const offset = typedAt
    ? document.toText(typedAt.insertion, 'before') + typedAt.offset
    : inWord(document, at);
  const found = await program.hover(document, offset);
  const span = found && (own ?? document.spanInSource(found));
  // That is all that they say of a name which they do not know.
  if (!span || /^(any|Unknown)$/.test(found.code)) return undefined;
  const definitions = document.notes.length > 0 ? await program.definitions(document, offset) : [];
  const documentation = noteOf(document, definitions)?.description || found.documentation;
  return { code: found.code, documentation, from: span.from, to: span.to };
}

function noteOf(document: Document, definitions: Location[]): Note | undefined {
  return document.notes.find(({ from }) =>
    definitions.some((each) => each.document === document && document.toSource(each.from) === from),
  );
}

/** At the end of a word, the place is that word's and not that of what was inserted after it. */
function inWord(document: Document, at: number): number {
  return document.toText(at, /[\p{ID_Continue}$]/u.test(document.source.charAt(at)) ? 'after' : 'before');
}

function elsewhere(locations: Location[]): Elsewhere | undefined {
  return locations.map(({ document }) => document).find((document) => typeof document === 'string');
}
