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

/** A reading can take longer than a pause in typing, so each waits for the last and then takes the newest text. */
const lastFollowing = new WeakMap<ProjectFiles, Promise<unknown>>();

/** Only code that was edited here is run for its definitions: opening a file runs nothing. */
export function followEditedFiles(services: Services): Promise<void> {
  const following = Promise.allSettled([lastFollowing.get(services.files)]).then(() => followNow(services));
  lastFollowing.set(services.files, following);
  return following;
}

/** For whatever takes the stored tools as they are, perhaps before typing has rested. */
export async function followAllEdits(services: Services): Promise<void> {
  await Promise.all([
    followEditedFiles(services),
    ...services.workbench.opened.map((tool) => tool.followEdits()),
  ]);
}

async function followNow(services: Services): Promise<void> {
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
