import { asText } from '../../schema/json.ts';
import { declaredInputs, resolveReference } from '../../schema/references.ts';
import type { Advice } from '../../tool/advice/advise.ts';
import { isUnfinished } from '../../tool/draft.ts';
import { shownCode } from '../../tool/entry.ts';
import { outputProblems } from '../../tool/output-problems.ts';
import { serverOf } from '../../tool/server.ts';
import type { RunError, Tool } from '../../tool/types.ts';
import { loadCalls } from '../lazy.ts';
import type { Library } from '../library.svelte.ts';
import type { Tab } from '../router.svelte.ts';
import type { SavedDraft } from '../store/saved-draft.svelte.ts';

/** What stops a tool from being published, and the tab on which to fix it. */
export interface Obstacle {
  text: string;
  tab: Tab | undefined;
}

interface Findings {
  /** The tool that they are about. */
  tool: Tool;
  syntaxError: RunError | undefined;
  schemaProblem: string | undefined;
  /** Inputs that the code expects and the schema lacks. */
  undeclared: string[];
  /** Where the inputs and the code disagree, and only the person can say which is right. */
  drift: string[];
  advice: Advice[];
  /** The code defines a Zod tool or a framework's, so the description and the inputs are only copies of what it says. */
  followsCode: boolean;
}

/** What can be said of a tool without running it. */
export class Review {
  /** They stay up during typing, until the next check replaces them. */
  findings = $state.raw<Findings>();
  readonly #saved: SavedDraft;
  readonly #library: Library;

  constructor(saved: SavedDraft, library: Library) {
    this.#saved = saved;
    this.#library = library;
  }

  /** Only while the code is what was checked, since it points at a line. */
  get syntaxError(): RunError | undefined {
    return this.#isChecked(this.#saved.tool) ? this.findings?.syntaxError : undefined;
  }

  async check(): Promise<void> {
    const { tool } = this.#saved;
    const findings = await this.#inspect(tool);
    // Python's syntax is marked by the language service. JavaScript has just been compiled anyway.
    const syntaxError = await (tool.language === 'python' ? findExcess(tool) : findSyntaxError(tool));
    if (this.#saved.tool === tool) this.findings = { ...findings, syntaxError };
  }

  /** What keeps this draft from being published. */
  async obstacles(): Promise<Obstacle[]> {
    const { draft, tool } = this.#saved;
    const { findSchemaProblem, instructionProblems } = await loadCalls();
    const [syntaxError, schemaProblem] = await Promise.all([
      findSyntaxError(tool),
      findSchemaProblem(tool.inputSchema),
    ]);
    const broken = await (await loadCalls()).findModuleError(tool);
    const withheld = this.#saved.withheldFiles;
    const undescribed = [...declaredInputs(tool.inputSchema)].filter(
      ([, schema]) =>
        !asText(schema.description ?? resolveReference(schema.$ref, tool.inputSchema)?.description).trim(),
    );
    const on = (tab: Tab | undefined, ...texts: (string | false | undefined)[]): Obstacle[] =>
      texts.flatMap((text) => (text ? { text, tab } : []));
    return [
      ...on(undefined, isUnfinished(draft) && 'Some edits are not valid yet. Fix them or undo them.'),
      ...on('code', !tool.description?.trim() && 'The tool has no description.'),
      ...on('inputs', schemaProblem),
      ...on(
        this.findings?.followsCode ? 'code' : 'inputs',
        ...undescribed.map(([name]) => `The input ${name} has no description.`),
      ),
      ...on('output', ...outputProblems(tool)),
      ...(tool.language === 'instruction'
        ? on('code', ...instructionProblems(tool))
        : on('code', !shownCode(tool)?.trim() && !serverOf(tool) && 'The tool has no code.')),
      ...on(
        'code',
        syntaxError &&
          `The code does not parse${syntaxError.line ? ` at line ${syntaxError.line}` : ''}. ${syntaxError.message}`,
      ),
      ...on(
        undefined,
        broken && `${broken.file ?? 'A file'} does not parse at line ${broken.line ?? 1}. ${broken.message}`,
      ),
      ...on(
        'code',
        withheld.length > 0 && `The code names ${withheld.join(', ')}, which it is not allowed yet.`,
      ),
    ];
  }

  #isChecked(tool: Tool): boolean {
    return this.findings !== undefined && shownCode(this.findings.tool) === shownCode(tool);
  }

  async #inspect(tool: Tool): Promise<Omit<Findings, 'syntaxError'>> {
    const { adviseOn, analyzeTool, compileTool, findSchemaProblem, usesFramework, usesZod } =
      await loadCalls();
    const isScript = tool.language === 'javascript' || tool.language === 'typescript';
    const [schemaProblem, analysis] = await Promise.all([
      findSchemaProblem(tool.inputSchema),
      analyzeTool(tool),
    ]);
    // Afterwards, since a job that comes during another starts a second worker.
    const compiled = isScript ? await compileTool(tool) : undefined;
    const isOfFramework = usesFramework(tool);
    const facts = analysis.ok && !isOfFramework ? analysis.value : undefined;
    const others = this.#library.all.filter(
      ({ id, status }) => id !== this.#saved.id && status !== 'archived',
    );
    const wasFollowing = compiled !== undefined && (this.findings?.followsCode ?? false);
    const isZodTool = compiled?.ok
      ? usesZod(tool) && compiled.value.entry.kind === 'tool-object'
      : wasFollowing;
    const followsCode = isOfFramework || isZodTool;
    const advice = adviseOn(tool, { ...facts, others }).map((item) =>
      followsCode ? { ...item, fix: undefined } : item,
    );
    const drift = facts?.followed.drift ?? [];
    return { tool, schemaProblem, undeclared: facts?.undeclared ?? [], drift, advice, followsCode };
  }
}

async function findExcess(tool: Tool): Promise<RunError | undefined> {
  const message = (await loadCalls()).sourceProblem(shownCode(tool) ?? '');
  return message ? { kind: 'syntax', message } : undefined;
}

async function findSyntaxError(tool: Tool): Promise<RunError | undefined> {
  const calls = await loadCalls();
  return calls.hasCode(tool) ? ((await findExcess(tool)) ?? calls.findSyntaxError(tool)) : undefined;
}
