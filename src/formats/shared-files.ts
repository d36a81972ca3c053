// Files that stand once beside several tools, in a tool file or a project's folder.
import { asText, isObject } from '../schema/json.ts';
import type { Json, JsonObject } from '../schema/types.ts';
import { FileSet } from '../source/files/file-set.ts';
import { hasOwnCode } from '../tool/entry.ts';
import { sameContent, withoutFiles } from '../tool/files.ts';
import type { FileContent, Files, Tool } from '../tool/types.ts';

/** As it is written there. `attachedFiles` are those that it uses and does not name. */
export type SharingTool = Tool & { attachedFiles?: string[] };

/** A tool keeps its own `files` if one differs from the shared file at its path, as an old version's may. */
export function shareFiles(tools: Tool[], ofProject: Files = {}): { tools: SharingTool[]; files: Files } {
  const shared = new Map<string, FileContent>(Object.entries(ofProject));
  const sharing = tools.filter(({ files = {} }) => {
    const entries = Object.entries(files);
    const agrees = entries.every(([path, content]) => sameContent(shared.get(path) ?? content, content));
    if (agrees) for (const [path, content] of entries) shared.set(path, content);
    return agrees;
  });
  const set = new FileSet(Object.fromEntries([...shared].sort(([a], [b]) => (a < b ? -1 : 1))));
  const isSharing = new Set(sharing);
  return {
    files: set.files,
    tools: tools.map((tool) => {
      const { files = {} } = tool;
      const named = new Set(set.usedBy(tool));
      // One that names a file which it does not get must not get it by coming back in.
      if ([...named].some((path) => !Object.hasOwn(files, path))) return { ...tool, files };
      if (!isSharing.has(tool)) return tool;
      const attachedFiles = Object.keys(files).filter((path) => !named.has(path));
      return {
        ...withoutFiles(tool),
        ...(attachedFiles.length > 0 && { attachedFiles: attachedFiles.sort() }),
      };
    }),
  };
}

/** Gives a tool, as it was read and before it is checked, those of the shared files that it uses. */
export function withSharedFiles(written: JsonObject, set: FileSet): JsonObject {
  const { attachedFiles, ...tool } = written;
  const { source, language, entry, startup } = tool;
  const text = source === undefined ? undefined : [source].flat().filter(isText).join('\n');
  const code = {
    language,
    source: text,
    entry: asText(entry),
    startup: asText(startup) || undefined,
  } as Tool;
  if (isObject(tool.files) || !hasOwnCode(code)) return tool;
  const paths = set.usedBy(code, [attachedFiles ?? []].flat().filter(isText));
  return set.attach(tool as unknown as Tool, paths) as unknown as JsonObject;
}

function isText(value: Json): value is string {
  return typeof value === 'string';
}
