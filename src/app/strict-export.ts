// An export that nobody watches must not hold a broken tool, or depend on whether a registry answered.
import { NO_PYDANTIC } from '../call/follow-framework.ts';
import { ALWAYS } from '../call/packages/consent.ts';
import type { ExportNote, WritableFormat } from '../formats/writable.ts';
import type { RunError, Tool } from '../tool/types.ts';
import { loadCalls } from './lazy.ts';
import { isRunBy } from './run/exported-access.ts';

/** Throws unless each tool has a valid schema and, if the format runs it, code that loads. */
export async function requireSoundTools(tools: Tool[], { runs }: WritableFormat): Promise<void> {
  const { findSchemaProblem, findLoadError } = await loadCalls();
  for (const tool of tools) {
    const schemaProblem = await findSchemaProblem(tool.inputSchema);
    if (schemaProblem) throw new Error(`${tool.name}, inputSchema: ${schemaProblem}`);
    const error = isRunBy(runs, tool) ? await findLoadError(tool) : undefined;
    if (error) throw failureOf(tool, error);
  }
}

/** Throws unless each tool's npm packages can be had, and notes what its lock leaves open. Python's are left to pip. */
export async function requirePackagesOf(tools: Tool[]): Promise<ExportNote[]> {
  const { resolvePackages } = await loadCalls();
  const notes: ExportNote[] = [];
  for (const tool of tools.filter(({ language }) => language !== 'python')) {
    const resolved = await resolvePackages(tool, { mayDownload: ALWAYS });
    if (!resolved.ok) throw failureOf(tool, resolved.error);
    const { missing = {}, lock, forget } = resolved.value ?? {};
    const [problem] = Object.values(missing);
    if (problem) {
      forget?.();
      throw new Error(`${tool.name}: ${problem}`);
    }
    const unlocked = Object.values(lock?.imports ?? {}).filter((key) => !tool.lock?.packages[key]);
    const text = `Its lock lacks ${unlocked.join(', ')}, so a later export may get another version. Run the tool once in the page.`;
    if (unlocked.length > 0) notes.push({ tool: tool.name, kind: 'change', text });
  }
  return notes;
}

/** Throws if a note says that a definition is incomplete, as one in Python is without pydantic, or that its provider refuses it. */
export function requireDefinitions(notes: ExportNote[], { review }: WritableFormat): void {
  const note = notes.find(
    ({ tool, kind, text }) => text.endsWith(NO_PYDANTIC) || (review && tool && kind === 'refusal'),
  );
  if (note) throw new Error(`${note.tool}: ${note.text}`);
}

function failureOf({ name }: Tool, { file, line, message }: RunError): Error {
  return new Error(`${[name, file, line && `line ${line}`].filter(Boolean).join(', ')}: ${message}`);
}
