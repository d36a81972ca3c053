// A tool whose inputs follow its code does so after an edit in the folder, as it does after one in the page.
import { usesZod } from '../../tool/argument-checker.ts';
import { areAlike } from '../../tool/traits.ts';
import { loadCalls } from '../lazy.ts';
import type { Workspace } from '../workspace.svelte.ts';

/** Unlike the editor it starts no record and renames nothing unasked, which would change a branch by checking it out. */
export async function followSource(
  { tools, files, workbench }: Workspace,
  id: string,
  earlier: string,
): Promise<void> {
  const [stored] = await tools.read([id]);
  const tool = stored && files.toolOf(stored);
  if (!tool || stored.isArchived || tool.language === 'instruction' || !(tool.parsed || usesZod(tool)))
    return;
  const read = await (await loadCalls()).fieldsAfterEdit(tool, earlier);
  if (!read.ok) return;
  const { name = tool.name, ...others } = read.value;
  const fields = hasName(earlier, name) ? others : { ...others, name };
  if (areAlike(tool, { ...tool, ...fields })) return;
  const open = await workbench.load(id);
  if (open && areAlike(open.saved.tool, tool) && !open.hasUnfinishedInputs) open.apply(fields);
}

function hasName(code: string, name: string): boolean {
  return code.split(/[^\w$.-]+/).includes(name);
}
