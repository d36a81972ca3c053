import { notesOnHeld, type ExportNote } from '../formats/writable.ts';
import { writableFormat } from '../formats/write.ts';
import { noGrants } from '../storage/records.ts';
import { areAlike } from '../tool/traits.ts';
import type { Tool } from '../tool/types.ts';
import { redactorFor } from './redaction/download.ts';
import { isOwn } from './run/access.ts';
import { isRunBy, type Standing } from './run/exported-access.ts';
import { requireDefinitions, requirePackagesOf, requireSoundTools } from './strict-export.ts';
import { toolsForFormat } from './tools-for-format.ts';
import type { Workspace } from './workspace.svelte.ts';

export interface ScriptWriteOptions {
  name?: string;
  /** Hears what the export changes, redacts or leaves out. */
  onNote?: (note: ExportNote) => void;
  /** Rejects where a broken tool or a failed download would only have cost the export a part. */
  strict?: boolean;
}

/** `toolwright.write`. */
export async function writeForScript(
  tools: Tool[],
  formatName: string,
  given: ScriptWriteOptions | null | undefined,
  workspace: Workspace,
): Promise<File> {
  const { name, onNote, strict } = given ?? {};
  if (name !== undefined && typeof name !== 'string') throw new TypeError('The name must be text.');
  const format = writableFormat(formatName);
  const standings = format.runs ? await standingsOf(tools, workspace) : [];
  const redactor = (await redactorFor(workspace, tools))();
  const redacted = tools.map((tool) => redactor.tool(tool));
  const running = redacted.filter((tool) => isRunBy(format.runs, tool));
  if (strict) await requireSoundTools(redacted, format);
  const onLocks = strict ? await requirePackagesOf(running) : [];
  const prepared = await toolsForFormat(redacted, format, workspace, standings);
  const written = await format.write(prepared.tools, { ...prepared.options, mayDownload: true, name });

  const notes = [...notesOnHeld(prepared.notes, written), ...(written.notes ?? [])];
  if (strict) requireDefinitions(notes, format);
  const onRedacted = redactor.findings.all
    .filter(({ isRedacted }) => isRedacted)
    .map(({ place, what, effect }): ExportNote => ({ kind: 'change', text: `${place}: ${what}. ${effect}` }));
  for (const note of [...onRedacted, ...onLocks, ...notes]) onNote?.(note);
  return written.file;
}

/** A script vouches for its tools, unless one is a stored tool that came from somewhere else. */
async function standingsOf(tools: Tool[], workspace: Workspace): Promise<Standing[]> {
  const stored = new Map((await workspace.tools.read()).map((each) => [each.draft.tool.name, each]));
  return tools.map((tool) => {
    const found = stored.get(tool.name);
    if (!found || !areAlike(workspace.files.toolOf(found), tool, 'code'))
      return { provenance: { kind: 'script' }, grants: noGrants(), isTrusted: true };
    return { ...found, isTrusted: isOwn(found.provenance) || found.provenance.kind === 'script' };
  });
}
