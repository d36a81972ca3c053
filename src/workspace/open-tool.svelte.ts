import type { RunError } from '../tool/types.ts';
import { DetailsEditor } from './details-editor.svelte.ts';
import { InputsEditor } from './inputs-editor.svelte.ts';
import { loadCalls } from './lazy.ts';
import type { Library } from './library.svelte.ts';
import type { SavedDraft } from './saved-draft.svelte.ts';
import { Trial } from './trial.svelte.ts';

/** A tool on the workbench, with the state of each of its panes. */
export class OpenTool {
  readonly saved: SavedDraft;
  readonly details: DetailsEditor;
  readonly inputs: InputsEditor;
  readonly trial: Trial;
  /** What the validator has against the input schema. */
  schemaProblem = $state<string>();
  /** A line that the editor is to move to. It clears this once it has. */
  lineToShow = $state<number>();
  #checkedCode = $state.raw<{ source: string | undefined; error: RunError | undefined }>();

  constructor(saved: SavedDraft, library: Library) {
    this.saved = saved;
    this.details = new DetailsEditor(saved, library);
    this.inputs = new InputsEditor(saved);
    this.trial = new Trial(saved);
  }

  /** The error to mark in the code as it now stands: a syntax error, else that of the latest run. */
  readonly codeError: RunError | undefined = $derived.by(() => {
    const { source } = this.saved.tool;
    if (this.#checkedCode?.error && this.#checkedCode.source === source) return this.#checkedCode.error;
    const { latest } = this.trial;
    return latest?.run.error?.line !== undefined && latest.source === source ? latest.run.error : undefined;
  });

  get hasUnfinishedInputs(): boolean {
    const { rows, schemaText } = this.saved.draft.unfinished;
    return rows !== undefined || schemaText !== undefined;
  }

  get hasUnfinishedLimits(): boolean {
    const { timeoutMs, memoryMb } = this.saved.draft.unfinished;
    return timeoutMs !== undefined || memoryMb !== undefined;
  }

  /** Loads the tool's runtime ahead of its first run. */
  async prepare(): Promise<void> {
    (await loadCalls()).prepareFor(this.saved.tool);
  }

  async checkCode(): Promise<void> {
    const { engineFor, hasCode, sourceProblem } = await loadCalls();
    const { tool } = this.saved;
    if (!hasCode(tool)) return;
    const tooLong = sourceProblem(tool.source);
    const error = tooLong
      ? ({ kind: 'syntax', message: tooLong } as const)
      : await engineFor(tool).findSyntaxError(tool);
    const now = this.saved.tool;
    if (now.source === tool.source && now.language === tool.language)
      this.#checkedCode = { source: tool.source, error };
  }

  async checkSchema(): Promise<void> {
    const { inputSchema } = this.saved.tool;
    const problem = await (await loadCalls()).findSchemaProblem(inputSchema);
    if (this.saved.tool.inputSchema === inputSchema) this.schemaProblem = problem;
  }
}
