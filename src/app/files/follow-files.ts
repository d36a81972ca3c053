// The tools whose definitions come from a module follow it when it changes.
import type { StoredTool } from '../../storage/records.ts';
import { usesZod } from '../../tool/argument-checker.ts';
import { fileEntryOf } from '../../tool/entry.ts';
import { languageOfFile } from '../../tool/files.ts';
import type { Collection } from '../store/collection.svelte.ts';
import type { Workbench } from '../workbench.svelte.ts';
import type { ProjectFiles } from './project-files.svelte.ts';

interface Services {
  tools: Collection<StoredTool>;
  files: ProjectFiles;
  workbench: Workbench;
}

/** Only code that was edited here is run for its definitions: opening a file runs nothing. */
export async function followEditedFiles(services: Services): Promise<void> {
  const { files } = services;
  const edited = new Map(Array.from(files.unfollowed, (path) => [path, files.view.find(path)?.content]));
  await followModules(services, [...edited.keys()]);
  // Typing may have gone on meanwhile.
  for (const [path, content] of edited)
    if (files.view.find(path)?.content === content) files.unfollowed.delete(path);
}

export async function followModules({ tools, files, workbench }: Services, paths: string[]): Promise<void> {
  const modules = paths.filter((path) => languageOfFile(path));
  for (const stored of modules.length > 0 ? await tools.read() : []) {
    const tool = files.toolOf(stored);
    const usesOne = modules.some((path) => Object.hasOwn(tool.files ?? {}, path));
    if (usesOne && (usesZod(tool) || fileEntryOf(tool)))
      await (await workbench.load(stored.id))?.followCode();
  }
}
