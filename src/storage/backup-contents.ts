// In a backup file each content stands once, in `contents`, and files and versions name theirs by its place there.
import { isObject } from '../schema/json.ts';
import type { FileContent, Files, Tool } from '../tool/types.ts';
import { fileContentShape } from './record-shapes.ts';
import { fits } from './shape.ts';

interface Holder {
  tool: Tool;
}

/** The parts of a project that hold files. */
interface Holdings {
  files: { path: string; content: FileContent }[];
  versions: Holder[];
  tools: { published?: Holder }[];
}

/** Gives the project with each of its contents changed, whether to its place or back. */
function withContents<Project extends Holdings>(
  project: Project,
  change: (content: unknown) => unknown,
): Project {
  function inHolder<Each extends Holder>(holder: Each): Each {
    const { files } = holder.tool;
    if (!isObject(files)) return holder;
    const entries = Object.entries(files).map(([path, content]) => [path, change(content)]);
    return { ...holder, tool: { ...holder.tool, files: Object.fromEntries(entries) as Files } };
  }
  return {
    ...project,
    files: project.files.map((file) => ({ ...file, content: change(file.content) })),
    versions: project.versions.map(inHolder),
    tools: project.tools.map((stored) =>
      stored.published ? { ...stored, published: inHolder(stored.published) } : stored,
    ),
  };
}

export function packContents(projects: Holdings[]): { projects: object[]; contents: unknown[] } {
  const contents: unknown[] = [];
  const places = { text: new Map<unknown, number>(), bytes: new Map<unknown, number>() };
  function placeOf(content: unknown): number {
    const isBytes = isObject(content) && fits(fileContentShape)(content);
    const [known, key] = isBytes ? [places.bytes, content.base64] : [places.text, content];
    if (!known.has(key)) known.set(key, contents.push(content) - 1);
    return known.get(key) ?? 0;
  }
  return { projects: projects.map((project) => withContents(project, placeOf)), contents };
}

export function unpackContents<Project extends Holdings>(project: Project, contents: unknown[]): Project {
  return withContents(project, (place) => (typeof place === 'number' ? contents[place] : undefined));
}
