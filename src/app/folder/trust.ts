import { sameJson } from '../../schema/json.ts';
import { sameContent } from '../../tool/files.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { contentOf, toolFields, type PageItem } from './items.ts';

/** Makes imported tools and files the person's own, if they are still as the person saw them. Hosts are still asked for. */
export async function trust({ store, files }: Workspace, items: PageItem[]): Promise<void> {
  const tools = new Map(items.filter(({ kind }) => kind === 'tool').map(({ id, fields }) => [id, fields]));
  await store.update((stored) =>
    tools.has(stored.id) && sameJson(tools.get(stored.id), toolFields(stored.draft))
      ? { ...stored, provenance: { kind: 'written' } }
      : undefined,
  );
  const trusted = items.flatMap((item) => {
    const file = item.kind === 'file' ? files.view.find(item.id) : undefined;
    return file && sameContent(file.content, contentOf(item)) ? { ...file, isFromOutside: undefined } : [];
  });
  await files.put(...trusted);
}
