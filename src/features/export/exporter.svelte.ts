import { SvelteMap } from 'svelte/reactivity';
import { followAllEdits } from '../../app/files/follow-files.ts';
import { causeOf } from '../../app/notices.svelte.ts';
import { oncePer } from '../../app/once-per.svelte.ts';
import { readDocuments, type Documents } from '../../app/projects/documents.ts';
import { projectPartsOf } from '../../app/projects/project-parts.ts';
import { redactorFor, type MakeRedactor } from '../../app/redaction/download.ts';
import type { Finding } from '../../app/redaction/findings.ts';
import { withReviewedTests } from '../../app/redaction/test-values.ts';
import { isOwn } from '../../app/run/access.ts';
import { isApproved, isRunBy, type Standing } from '../../app/run/exported-access.ts';
import { withMarksShared } from '../../app/run/secret-declarations.ts';
import { toolsForFormat } from '../../app/tools-for-format.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { exportName, slugOf } from '../../formats/export-name.ts';
import type { ProjectParts } from '../../formats/types.ts';
import { notesOnHeld, type ExportNote, type WritableFormat } from '../../formats/writable.ts';
import { WRITABLE_FORMATS, writableFormat } from '../../formats/write.ts';
import type { Result } from '../../schema/types.ts';
import { thaw } from '../../storage/files.ts';
import { readPreference, writePreference } from '../../storage/preferences.ts';
import type { Frozen, StoredTool } from '../../storage/records.ts';
import { isUnfinished } from '../../tool/draft.ts';
import { fileEntryOf, shownCode } from '../../tool/entry.ts';
import { areAlike, hasTrait } from '../../tool/traits.ts';
import type { Tool } from '../../tool/types.ts';
import { compatibilityOf, type Compatibility } from './verdict.ts';

export interface Export {
  file: File;
  notes: ExportNote[];
  /** Absent for a file that is not text. */
  text?: string;
  preview?: string;
}

/** Someone who fixes a tool for one provider comes back for the same. */
const lastChoiceIn = oncePer<Workspace, { formatName: string }>(() => {
  const choice = $state({ formatName: 'toolwright' });
  return choice;
});

/** The choices in the Export dialog, and the file and the verdicts that follow from them. */
export class Exporter {
  readonly formats = WRITABLE_FORMATS;
  /** Absent until they are read. */
  candidates = $state.raw<StoredTool[]>();
  /** What the person typed for a server's or a package's name. */
  name = $state(readPreference('export-name') ?? '');
  /** The imported tools get all that they ask for, and count as approved. */
  trustsImported = $state(false);
  /** The latest file, which belongs to earlier choices while `isWriting`. */
  result = $state.raw<Result<Export, string>>();
  isWriting = $state(true);
  verdicts = $state.raw(new Map<string, Compatibility>());
  /** By a finding's id, where the person has overruled its default. */
  readonly choices = new SvelteMap<string, boolean>();
  readonly #workspace: Workspace;
  #makeRedactor = $state.raw<MakeRedactor>();
  /** Each published version with its files. */
  #published = new Map<Frozen | undefined, Tool>();
  /** Set if the export is of the whole project. */
  #documents: Documents | undefined;
  #chosenVersion = $state<'draft' | 'published'>();
  #choseArchived = $state<boolean>();
  /** The person named the tools. */
  readonly #isSelection: boolean;

  constructor(workspace: Workspace, ids: string[] | undefined) {
    this.#workspace = workspace;
    this.#isSelection = ids !== undefined;
    this.#read(ids).catch((error: unknown) => this.#finish({ ok: false, error: causeOf(error) }));
  }

  async #read(ids: string[] | undefined): Promise<void> {
    const workspace = this.#workspace;
    // A download is the way out when storage fails, so only the tools themselves must be read.
    await followAllEdits(workspace).catch(() => undefined);
    // A tool that another tab has deleted can be exported for as long as it is open here.
    const stillOpen = (ids ?? []).flatMap((id) => workspace.tools.find(id) ?? []);
    const [stored, makeRedactor] = await Promise.all([workspace.tools.read(ids), redactorFor(workspace)]);
    const candidates = stored.length > 0 ? stored : stillOpen;
    const published = candidates.flatMap((stored) => stored.published ?? []);
    const thawed = await thaw(workspace.connection, published);
    this.#documents = ids ? undefined : await readDocuments(workspace).catch(() => undefined);
    this.#published = new Map(published.map((frozen, index) => [frozen, thawed[index] ?? frozen.tool]));
    [this.candidates, this.#makeRedactor] = [candidates, makeRedactor];
  }

  /** A bundle finds its memory by its name, so the next export must have the same. */
  rememberName(): void {
    if (this.format.runs) writePreference('export-name', this.name);
  }

  get formatName(): string {
    return lastChoiceIn(this.#workspace).formatName;
  }

  set formatName(name: string) {
    // Trust in a sandbox is not trust without one.
    this.trustsImported = false;
    this.#choseArchived = undefined;
    lastChoiceIn(this.#workspace).formatName = name;
  }

  readonly format: WritableFormat = $derived(writableFormat(this.formatName));

  readonly #version = $derived(this.#chosenVersion ?? (this.format.prefersPublished ? 'published' : 'draft'));

  get version(): 'draft' | 'published' {
    return this.#version;
  }

  set version(version: 'draft' | 'published') {
    this.trustsImported = false;
    this.#chosenVersion = version;
  }

  /** A tool file is also a copy to keep. In any other format, a tool that was retired would go back into use. */
  get includesArchived(): boolean {
    return this.#choseArchived ?? (this.#isSelection || this.formatName === 'toolwright');
  }

  set includesArchived(isOn: boolean) {
    this.#choseArchived = isOn;
  }

  readonly chosen: StoredTool[] = $derived(
    (this.candidates ?? []).filter(({ isArchived }) => this.includesArchived || !isArchived),
  );

  readonly #tools: Tool[] = $derived.by(() =>
    this.chosen.map(
      (stored) =>
        (this.version === 'published' && this.#published.get(stored.published)) ||
        this.#workspace.files.toolOf(stored),
    ),
  );

  /** For a server or a package, if the person types none. A project's stays the same as its tools come and go. */
  readonly defaultName: string = $derived.by(() => {
    const tools = this.#tools.filter((tool) => isRunBy(this.format.runs, tool));
    const isOfOneTool = this.#isSelection && tools.length <= 1;
    return exportName(isOfOneTool ? undefined : this.#workspace.projects.name, tools);
  });

  /** One for each tool, before `trustsImported`. */
  readonly #standings: Standing[] = $derived.by(() =>
    (this.format.runs ? this.chosen : []).map((stored, index) => {
      const { provenance, grants } = stored;
      const [tool, draft] = [this.#tools[index], this.#workspace.files.toolOf(stored)];
      return { provenance, grants, isTrusted: false, isEarlierCode: tool && !areAlike(tool, draft, 'code') };
    }),
  );

  /** The names of the imported tools to which `trustsImported` makes a difference. */
  readonly untrusted: string[] = $derived.by(() => {
    const { permits, runs } = this.format;
    return this.#standings.flatMap((standing, index) => {
      const tool = this.#tools[index];
      if (!permits || !tool || !isRunBy(runs, tool) || isOwn(standing.provenance)) return [];
      return permits === 'approved' && isApproved(tool, standing, this.#workspace.data.variables)
        ? []
        : tool.name;
    });
  });

  readonly #outgoing: { tools: Tool[]; project?: ProjectParts; notes: ExportNote[]; findings: Finding[] } =
    $derived.by(() => {
      const redactor = this.#makeRedactor?.(new Map(this.choices));
      if (!redactor) return { tools: [], notes: [], findings: [] };
      const { files, data } = this.#workspace;
      const variables = this.formatName === 'project' || this.format.runs ? data.variables : [];
      const redacted = this.#tools.map((tool) => {
        const declaring = this.formatName === 'project' ? withMarksShared(tool, variables) : tool;
        return withReviewedTests(redactor.tool(declaring), variables, redactor.findings);
      });
      const notes = this.chosen.flatMap((stored) =>
        notesOnVersion(stored, this.version === 'published', files.versionInDraft(stored) === undefined),
      );
      notes.push(...this.#tools.flatMap(noteOnLostFile), ...this.#notesOnUnreadCode());
      const { project, problems = [] } =
        (this.format.holdsProject &&
          this.#documents &&
          projectPartsOf(this.#workspace, this.#documents, redactor)) ||
        {};
      notes.push(...problems.map((text) => ({ kind: 'loss' as const, text })));
      return { tools: redacted, project, notes, findings: redactor.findings.all };
    });

  /** A provider's format holds only definitions, so the findings in the rest of a tool are not in its file. */
  readonly findings: Finding[] = $derived.by(() => {
    const redactor = this.format.review && this.#makeRedactor?.(new Map(this.choices));
    if (!redactor) return this.#outgoing.findings;
    for (const tool of this.#tools) {
      const definition = Object.entries(tool).filter(([field]) => hasTrait(field, 'definition'));
      redactor.tool(Object.fromEntries(definition) as Tool);
    }
    return redactor.findings.all;
  });

  /** Writes the file for the choices as they are. For an effect, which gives a signal that ends when they change. */
  async write(signal: AbortSignal): Promise<void> {
    if (!this.candidates) return;
    const [format, { tools, project, notes }] = [this.format, this.#outgoing];
    const name = slugOf(this.name) ?? this.defaultName;
    const standings = this.#standings.map((standing) => ({
      ...standing,
      isTrusted: this.trustsImported && !isOwn(standing.provenance),
    }));
    this.isWriting = true;
    let result: Result<Export, string>;
    try {
      await nextTurn();
      if (tools.length === 0) throw new Error('There is no tool to export.');
      const prepared = await toolsForFormat(tools, format, this.#workspace, standings);
      const written = await format.write(prepared.tools, { ...prepared.options, project, name, signal });
      const text = written.file.type === 'application/json' ? await written.file.text() : undefined;
      const onHeld = notesOnHeld([...notes, ...prepared.notes], written);
      result = { ok: true, value: { ...written, text, notes: [...onHeld, ...(written.notes ?? [])] } };
    } catch (error) {
      result = { ok: false, error: causeOf(error) };
    }
    if (!signal.aborted) this.#finish(result);
  }

  /** The same for the verdicts, one format at a time so that a large library does not freeze the page. */
  async review(signal: AbortSignal): Promise<void> {
    const { tools } = this.#outgoing;
    this.verdicts = new Map();
    for (const [name, { review }] of tools.length > 0 ? this.formats : []) {
      await nextTurn();
      if (signal.aborted) return;
      if (review)
        this.verdicts = new Map([...this.verdicts, [name, compatibilityOf(review(tools), tools.length)]]);
    }
  }

  /** An edit that broke the code has left the draft with its earlier definition. */
  #notesOnUnreadCode(): ExportNote[] {
    return this.#workspace.workbench.opened.flatMap(({ saved, definitionError: error }): ExportNote[] => {
      const stored = this.chosen.find(({ id }) => id === saved.id);
      if (!error || !stored || (this.version === 'published' && stored.published)) return [];
      const text = `Its definition may be out of date, because its code could not be read: ${error.message}`;
      return [{ tool: saved.tool.name, kind: 'loss', text }];
    });
  }

  #finish(result: Result<Export, string>): void {
    this.result = result;
    this.isWriting = false;
  }
}

function notesOnVersion(
  { draft, published }: StoredTool,
  wantsPublished: boolean,
  isEdited: boolean,
): ExportNote[] {
  if (wantsPublished && published) {
    const text = `This is version ${published.number}. The draft has later changes: publish them, or export the draft.`;
    return isEdited ? [{ tool: published.tool.name, kind: 'loss', text }] : [];
  }
  const { name: tool } = draft.tool;
  const notes: ExportNote[] = [];
  if (wantsPublished)
    notes.push({ tool, kind: 'change', text: 'It has no published version, so this is its draft.' });
  if (isUnfinished(draft))
    notes.push({ tool, kind: 'loss', text: 'Edits that are not valid yet are left out.' });
  return notes;
}

function noteOnLostFile(tool: Tool): ExportNote[] {
  const entry = fileEntryOf(tool);
  if (!entry || shownCode(tool) !== undefined) return [];
  const text = `It has no code, because ${entry.path} is missing or the tool may not use it.`;
  return [{ tool: tool.name, kind: 'loss', text }];
}

function nextTurn(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
