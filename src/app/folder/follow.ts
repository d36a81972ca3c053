// A tool whose inputs follow its code does so after an edit in the folder, as it does after one in the page. Unlike the
// editor it acts only if the edit changed what the code says of the tool, or a checkout would be written over.
import { asText, sameJson } from '../../schema/json.ts';
import { usesZod } from '../../tool/argument-checker.ts';
import { fileEntryOf, shownCode } from '../../tool/entry.ts';
import { languageOfFile } from '../../tool/files.ts';
import { areAlike } from '../../tool/traits.ts';
import type { Files, Tool } from '../../tool/types.ts';
import { loadCalls } from '../lazy.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { contentOf, type ItemStep } from './items.ts';

export async function followPulled(workspace: Workspace, pulled: ItemStep<'pull'>[]): Promise<void> {
  const earlierModules: Files = Object.fromEntries(
    pulled
      .filter(({ folder }) => folder.kind === 'file' && languageOfFile(folder.path))
      .map(({ page, folder }) => [folder.path, page ? contentOf(page) : '']),
  );
  const steps = new Map(
    pulled.filter(({ folder }) => folder.kind === 'tool').map((step) => [step.folder.name, step]),
  );
  if (Object.keys(earlierModules).length === 0 && [...steps.values()].every(bringsItsInputs)) return;

  for (const stored of await workspace.tools.read()) {
    const tool = workspace.files.toolOf(stored);
    const step = steps.get(tool.name);
    if (stored.isArchived || !followsItsCode(tool) || (step && bringsItsInputs(step))) continue;
    const modules = Object.entries(earlierModules).filter(([path]) => Object.hasOwn(tool.files ?? {}, path));
    const edited = {
      ...(step?.fields.includes('source') && { source: asText(step.page?.fields.source) }),
      ...(modules.length > 0 && { files: { ...tool.files, ...Object.fromEntries(modules) } }),
    };
    const fields = Object.keys(edited).length > 0 && (await fieldsToFollow({ ...tool, ...edited }, tool));
    if (!fields || areAlike(tool, { ...tool, ...fields })) continue;
    const open = await workspace.workbench.load(stored.id);
    if (open && areAlike(open.saved.tool, tool) && !open.hasUnfinishedInputs) open.apply(fields);
  }
}

/** Inputs that came with the edit have followed it already. */
function bringsItsInputs({ base, page, fields }: ItemStep<'pull'>): boolean {
  return !page || !base || !!base.isGone || fields.includes('inputSchema') || fields.includes('entry');
}

function followsItsCode(tool: Tool): boolean {
  return tool.language !== 'instruction' && !!(tool.parsed ?? fileEntryOf(tool) ?? usesZod(tool));
}

async function fieldsToFollow(earlier: Tool, tool: Tool): Promise<Partial<Tool> | undefined> {
  const { fieldsAfterEdit, fieldsOfFileEntry } = await loadCalls();
  const [read, earlierCode] = [
    fileEntryOf(tool) ? fieldsOfFileEntry : fieldsAfterEdit,
    shownCode(earlier) ?? '',
  ];
  const after = await read(tool, earlierCode);
  if (!after.ok || areAlike(tool, { ...tool, ...after.value })) return undefined;
  if (sameJson(await read(earlier, earlierCode), after)) return undefined;
  // A name that the code had before is not the one that the person gave the tool.
  const { name = tool.name, ...others } = after.value;
  return earlierCode.split(/[^\w$.-]+/).includes(name) ? others : { ...others, name };
}
