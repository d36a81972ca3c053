// A tool whose inputs follow its code does so after an edit in the folder, as it does after one in the page. Unlike the
// editor it acts only if the edit changed what the code says of the tool, or a checkout would be written over.
import { sameJson } from '../../schema/json.ts';
import { usesZod } from '../../tool/argument-checker.ts';
import { fileEntryOf, shownCode } from '../../tool/entry.ts';
import { languageOfFile } from '../../tool/files.ts';
import { areAlike, isSameCode } from '../../tool/traits.ts';
import type { ParsedFields, Tool } from '../../tool/types.ts';
import type { FileView } from '../files/file-view.ts';
import { loadCalls } from '../lazy.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { draftFrom, type ItemStep } from './items.ts';

/** `done` is what the pull did, and `earlierFiles` what the project had before it. */
export async function followPulled(
  workspace: Workspace,
  done: ItemStep[],
  earlierFiles: FileView,
): Promise<void> {
  const steps = new Map(
    done.flatMap((step) => (step.folder?.kind === 'tool' ? [[step.folder.name, step]] : [])),
  );
  if (!done.some(isOfModule) && [...steps.values()].every(bringsItsInputs)) return;

  for (const stored of await workspace.tools.read()) {
    const tool = workspace.files.toolOf(stored);
    const step = steps.get(tool.name);
    if (stored.isArchived || !followsItsCode(tool) || (step && bringsItsInputs(step))) continue;
    const draft = { ...stored.draft, ...(step?.page && draftFrom(step.page.fields)) };
    const { source, entry, files } = earlierFiles.toolOf({ ...stored, draft });
    const earlier = { ...tool, source, entry, files };
    if (isSameCode(withoutData(earlier), withoutData(tool))) continue;
    const fields = await fieldsToFollow(earlier, tool, step?.fields ?? []);
    if (!fields || areAlike(tool, { ...tool, ...fields })) continue;
    const open = await workspace.workbench.load(stored.id);
    if (open && areAlike(open.saved.tool, tool) && !open.hasUnfinishedInputs) open.apply(fields);
  }
}

function isOfModule({ page, folder }: ItemStep): boolean {
  const item = folder ?? page;
  return item?.kind === 'file' && !!languageOfFile(item.name);
}

function withoutData(tool: Tool): Tool {
  const modules = Object.entries(tool.files ?? {}).filter(([path]) => languageOfFile(path));
  return { ...tool, files: Object.fromEntries(modules) };
}

/** Inputs that came with the edit have followed it already. */
function bringsItsInputs({ base, page, fields }: ItemStep): boolean {
  return !page || !base || !!base.isGone || fields.includes('inputSchema');
}

function followsItsCode(tool: Tool): boolean {
  return tool.language !== 'instruction' && !!(tool.parsed ?? fileEntryOf(tool) ?? usesZod(tool));
}

/** Those that the code now gives otherwise, but for the `pulled` ones, which the same edit has set. */
async function fieldsToFollow(
  earlier: Tool,
  tool: Tool,
  pulled: string[],
): Promise<Partial<Tool> | undefined> {
  const { fieldsAfterEdit, fieldsOfFileEntry } = await loadCalls();
  const earlierCode = shownCode(earlier) ?? '';
  const read = (each: Tool): ReturnType<typeof fieldsAfterEdit> =>
    (fileEntryOf(each) ? fieldsOfFileEntry : fieldsAfterEdit)(each, earlierCode);
  const after = await read(tool);
  if (!after.ok || areAlike(tool, { ...tool, ...after.value })) return undefined;
  const before = await read(earlier);
  const said: Record<string, unknown> = { ...tool, ...(before.ok && before.value) };
  const changed: Partial<Tool> = Object.fromEntries(
    Object.entries(after.value).filter(
      ([field, value]) => !pulled.includes(field) && !sameJson(value, said[field]),
    ),
  );
  if (changed.parsed) changed.parsed = recordFor({ ...tool, ...changed }, after.value, tool.parsed);
  // A name that the code had before is not the one that the person gave the tool.
  const { name = tool.name, ...others } = changed;
  return earlierCode.split(/[^\w$.-]+/).includes(name) ? others : { ...others, name };
}

/** A field that was left behind keeps its earlier record, or it would pass for one that was edited by hand. */
function recordFor(tool: Tool, fromCode: Partial<Tool>, earlier: ParsedFields = {}): ParsedFields {
  const fields = Object.keys({ ...earlier, ...fromCode.parsed }) as (keyof ParsedFields)[];
  return Object.fromEntries(
    fields.flatMap((field) => {
      const record = sameJson(tool[field], fromCode[field]) ? fromCode.parsed : earlier;
      return record?.[field] === undefined ? [] : [[field, record[field]]];
    }),
  );
}
