import { sameJson } from '../../schema/json.ts';
import type { CodeEdit } from '../../storage/pending-code-edit.ts';
import { fileEntryOf, shownCode } from '../../tool/entry.ts';
import { sameFiles, withoutFiles } from '../../tool/files.ts';
import { serverOf } from '../../tool/server.ts';
import { isSameCode } from '../../tool/traits.ts';
import type { Lock, RunError, Tool } from '../../tool/types.ts';
import type { ProjectFiles } from '../files/project-files.svelte.ts';
import { loadCalls } from '../lazy.ts';
import type { Library } from '../library.svelte.ts';
import type { RunServices } from '../run/services.ts';
import type { SavedDraft } from '../store/saved-draft.svelte.ts';
import type { Task } from '../task.svelte.ts';
import { DeclarationsEditor } from './declarations-editor.ts';
import { DetailsEditor } from './details-editor.svelte.ts';
import { InputsEditor } from './inputs-editor.svelte.ts';
import { Review, type Obstacle } from './review.svelte.ts';
import { TryIt } from './try-it.svelte.ts';

export interface ToolServices extends RunServices {
  library: Library;
  files: ProjectFiles;
  catchUp: (toolId: string) => Promise<unknown>;
}

/** What the workbench must know of Run on a table, which goes on when its dialog closes. */
export interface TableWork {
  readonly task: Task;
  readonly hasContent: boolean;
  /** Closing the tab now would lose results. */
  readonly isAtRisk: boolean;
}

/** A tool on the workbench, with the state of each of its panes. */
export class OpenTool {
  readonly saved: SavedDraft;
  readonly details: DetailsEditor;
  readonly inputs: InputsEditor;
  readonly declarations: DeclarationsEditor;
  readonly review: Review;
  readonly tryIt: TryIt;
  /** Made when Run on a table is first opened. */
  table = $state.raw<TableWork>();
  /** A line that the editor is to move to. It clears this once it has. */
  lineToShow = $state<number>();
  /** Why the definition of the code's tool object could not be read. */
  definitionError = $state.raw<RunError>();
  /** Set from an edit of the code until the tool has followed it. */
  #earlierSource: string | undefined;
  /** The text of the file that it points into, when it was last found there. */
  #followedFile: string | undefined;
  readonly #services: ToolServices;

  constructor(saved: SavedDraft, services: ToolServices) {
    const { library } = services;
    this.saved = saved;
    this.#services = services;
    this.details = new DetailsEditor(saved, library);
    this.inputs = new InputsEditor(saved);
    this.declarations = new DeclarationsEditor(saved);
    this.review = new Review(saved, library);
    this.tryIt = new TryIt(saved, services);
  }

  /** The error to mark in the code as it now stands: a syntax error, else that of the latest run. */
  readonly codeError: RunError | undefined = $derived.by(() => {
    const { run, tool } = this.tryIt.task.value ?? {};
    const isInCode = run?.error?.line !== undefined && run.error.file === fileEntryOf(this.saved.tool)?.path;
    const ofRun = isInCode && tool && shownCode(tool) === shownCode(this.saved.tool) ? run.error : undefined;
    return this.review.syntaxError ?? this.definitionError ?? ofRun;
  });

  get hasUnfinishedInputs(): boolean {
    const { rows, schemaText, metadataRows } = this.saved.draft.unfinished;
    return [rows, schemaText, metadataRows].some((part) => part !== undefined);
  }

  get hasUnfinishedLimits(): boolean {
    const { timeoutMs, memoryMb } = this.saved.draft.unfinished;
    return timeoutMs !== undefined || memoryMb !== undefined;
  }

  /** Closing it would lose something. */
  get isInUse(): boolean {
    return this.saved.hasUnsavedEdits || this.tryIt.task.isRunning || (this.table?.hasContent ?? false);
  }

  get unfollowedEdit(): CodeEdit | undefined {
    const { language, source: after = '' } = this.saved.tool;
    if (this.#earlierSource === undefined || language === 'instruction') return undefined;
    return { key: this.saved.id, before: this.#earlierSource, after };
  }

  /** Takes up an edit from before a reload, unless other code has replaced it. */
  async resumeEdit({ before, after }: CodeEdit): Promise<void> {
    if (after !== this.saved.tool.source) return;
    this.#earlierSource = before;
    await this.followCode();
  }

  close(): void {
    this.saved.close();
    this.tryIt.task.stop();
    this.table?.task.stop();
  }

  setSource(source: string): void {
    this.#earlierSource ??= this.saved.tool.source ?? '';
    this.definitionError = undefined;
    this.saved.edit({ source });
  }

  /** Lays fields over the tool as if they had been typed, so that names stay unique and Try it follows. */
  apply({ name, inputSchema, ...others }: Partial<Tool>): void {
    const { tool } = this.saved;
    if (name !== undefined && name !== this.details.name) this.details.name = name;
    if (inputSchema && !sameJson(inputSchema, tool.inputSchema)) this.inputs.replaceSchema(inputSchema);
    if (Object.entries(others).some(([field, value]) => !sameJson(value, tool[field as keyof Tool])))
      this.saved.edit(others);
  }

  run(): Promise<void> {
    return this.tryIt.run(async (signal) => {
      await this.#services.catchUp(this.saved.id);
      // What fails here fails again in the run, which reports it.
      await this.lockPackages({ signal, keepsUnused: true });
      await this.followCode();
    });
  }

  /** Downloads the tool's packages, and writes their versions into its lock. Gives what went wrong. */
  async lockPackages(
    options: { signal?: AbortSignal; isUpdate?: boolean; keepsUnused?: boolean } = {},
  ): Promise<string[]> {
    const { tool } = this.saved;
    const resolved = await (await loadCalls()).resolvePackages(tool, options);
    if (!resolved.ok) return resolved.error.kind === 'unavailable' ? [resolved.error.message] : [];
    const { lock, missing = {}, forget } = resolved.value ?? {};
    const problems = [...new Set(Object.values(missing))];
    if (problems.length > 0 && options.isUpdate) forget?.();
    // A first run of a tool that was published without a lock is no edit of it.
    const staysPublished = this.saved.versionInDraft !== undefined && !options.isUpdate;
    // An import that is commented out or mistyped for one run must come back at its version.
    const onlyDrops = options.keepsUnused && isWithin(lock, tool.lock);
    const isKept =
      staysPublished ||
      onlyDrops ||
      (options.isUpdate && problems.length > 0) ||
      this.saved.status === 'archived';
    if (resolved.value && !isKept && isSameCode(tool, this.saved.tool) && !sameJson(lock, tool.lock))
      this.saved.edit({ lock });
    return problems;
  }

  /** The tool as Publish would freeze it, with what stands in the way and what only gives pause. */
  async prepareToPublish(
    signal?: AbortSignal,
  ): Promise<{ tool: Tool; obstacles: Obstacle[]; warnings: string[] }> {
    const warnings = await this.lockPackages({ signal });
    await this.followCode();
    const { definitionError: error } = this;
    const isLost = fileEntryOf(this.saved.tool) && error?.kind === 'unavailable';
    const obstacles = [
      ...(await this.review.obstacles()),
      ...(isLost ? [{ text: error.message, tab: 'settings' as const }] : []),
    ];
    return { tool: this.saved.tool, obstacles, warnings };
  }

  /** Loads the tool's runtime ahead of its first run. */
  async prepare(): Promise<void> {
    const { prepareFor, yieldToPython } = await loadCalls();
    await yieldToPython();
    prepareFor(this.saved.tool);
  }

  /** For when typing rests. */
  async settle(): Promise<void> {
    await this.followEdits();
    await (await loadCalls()).yieldToPython();
    await this.review.check();
  }

  /** Only code that was edited here is run for its definition: opening a tool runs nothing. */
  async followEdits(): Promise<void> {
    if (this.#earlierSource !== undefined) await this.followCode();
  }

  /** Renews what came from the code: all that a tool object defines, or what Parse read from a function. */
  async followCode(): Promise<void> {
    const { tool, status } = this.saved;
    if (status === 'archived' || tool.language === 'instruction' || serverOf(tool)) return;
    if (fileEntryOf(tool)) return this.#followFile();
    const earlier = this.#earlierSource;
    const { fieldsAfterEdit, fieldsBeforeRun } = await loadCalls();
    const fields = await (earlier === undefined ? fieldsBeforeRun(tool) : fieldsAfterEdit(tool, earlier));
    if (this.saved.tool.source !== tool.source) return;
    // The fields would undo what was edited meanwhile.
    if (!sameJson(withoutFiles(this.saved.tool), withoutFiles(tool))) return this.followCode();
    // A new schema would take the place of one that is half typed.
    if (this.hasUnfinishedInputs && fields.ok && fields.value.name === undefined) return;
    if (fields.ok || fields.error.kind !== 'syntax') this.#earlierSource = undefined;
    this.definitionError = fields.ok || earlier === undefined ? undefined : fields.error;
    if (!fields.ok) return;
    // A duplicate's code still has the name of its original.
    const { name, ...unnamed } = fields.value;
    const keepsName = name !== undefined && this.details.isTaken(name) && earlier?.includes(name);
    this.apply(keepsName ? unnamed : fields.value);
  }

  async #followFile(): Promise<void> {
    const { tool } = this.saved;
    const { beforeEdits } = this.#services.files;
    const earlierCode = this.#followedFile ?? beforeEdits.get(fileEntryOf(tool)?.path ?? '');
    const fields = await (await loadCalls()).fieldsOfFileEntry(tool, earlierCode);
    if (!sameFiles(this.saved.tool.files, tool.files)) return;
    // The fields would undo what was edited meanwhile.
    if (!sameJson(withoutFiles(this.saved.tool), withoutFiles(tool))) return this.followCode();
    // Start-up has no variables here, so its own failure means little unless an edit brought it about.
    const isEdited = Object.keys(tool.files ?? {}).some((path) => beforeEdits.has(path));
    this.definitionError =
      !fields.ok && (isEdited || fields.error.kind === 'unavailable') ? fields.error : undefined;
    if (!fields.ok || this.hasUnfinishedInputs) return;
    if (fields.value.parsed) this.#followedFile = shownCode(tool);
    this.apply(fields.value);
  }
}

function isWithin(lock: Lock | undefined, whole: Lock | undefined): boolean {
  return (['imports', 'tags', 'packages'] as const).every((part) =>
    Object.entries(lock?.[part] ?? {}).every(([key, entry]) => sameJson(entry, whole?.[part]?.[key])),
  );
}
