// The tools that a file defines, and that no tool of the project points at yet.
import { loadCalls } from '../../app/lazy.ts';
import { countOf } from '../../app/notices.svelte.ts';
import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { definitionFor, fieldsFrom } from '../../tool/definition.ts';
import { draftOf } from '../../tool/draft.ts';
import { fileEntryOf } from '../../tool/entry.ts';
import { validName } from '../../tool/name.ts';
import type { Definition } from '../../tool/program.ts';

export async function addOtherTools(workspace: Workspace, { saved }: OpenTool): Promise<void> {
  const { tool, draft, provenance, allowedFiles } = saved;
  const { path = '' } = fileEntryOf(tool) ?? {};
  const read = await (await loadCalls()).readDefinitions(tool);
  if (!read.ok) throw new Error(read.error.message);
  const siblings = (await workspace.tools.read())
    .map((stored) => stored.draft.tool)
    .filter((each) => Object.hasOwn(tool.files ?? {}, fileEntryOf(each)?.path ?? ''));
  const taken = new Set(siblings.map((each) => definitionFor(each, read.value)?.name));
  const isOther = ({ name, places = [], problem }: Definition): boolean =>
    !taken.has(name) && !problem && places.some(({ file }) => file === path);
  const others = new Map(read.value.filter(isOther).map((each) => [each.name ?? '', each]));
  if (others.size === 0) return workspace.notices.tell(`${path} has no other tools.`);

  const { formatVersion, language, startup, packages, lock, variables, hosts, limits } = tool;
  const { namespaces, stores } = tool;
  const shared = {
    formatVersion,
    language,
    startup,
    packages,
    lock,
    variables,
    namespaces,
    stores,
    hosts,
    limits,
  };
  for (const [name, definition] of others) {
    const own = { ...fieldsFrom(definition), name: validName(name), entry: `${path}:${name}` };
    const added = draftOf({ ...shared, inputSchema: { type: 'object' }, ...own });
    await workspace.create({ ...added, attachedFiles: draft.attachedFiles }, provenance, allowedFiles);
  }
  workspace.notices.tell(`Added ${countOf(others.size, 'tool')}.`);
}
