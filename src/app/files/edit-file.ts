// Typing in one of the project's files, on the Files screen or in a tool that points into it.
import { fileRecord } from '../../storage/file-record.ts';
import { limitProblem } from '../../tool/check-files.ts';
import { languageOfFile, sizeOfFile } from '../../tool/files.ts';
import { MAX_SOURCE_BYTES } from '../../tool/limits.ts';
import type { FileContent } from '../../tool/types.ts';
import type { Workspace } from '../workspace.svelte.ts';

/** Throws if the project's files would then pass their limit. */
export function checkRoom({ files }: Workspace, sizes: Map<string, number>): void {
  const others = files.view.records
    .filter(({ path }) => !sizes.has(path))
    .map(({ content }) => sizeOfFile(content));
  const problem = limitProblem([...others, ...sizes.values()]);
  if (problem) throw new Error(problem);
}

export function setContent({ files }: Workspace, path: string, content: FileContent): Promise<void> {
  const old = files.view.find(path);
  if (typeof old?.content === 'string' && languageOfFile(path)) files.noteEdit(path, old.content);
  return files.put({ ...old, ...fileRecord(path, content) });
}

export function editFile(workspace: Workspace, path: string, typed: string): void {
  const old = workspace.files.view.find(path)?.content;
  // The editor has only line feeds, and a data file keeps the line ends that it had.
  const edited = typeof old === 'string' && old.includes('\r\n') ? typed.replaceAll('\n', '\r\n') : typed;
  void workspace.attempt('save the file', () => {
    if (edited.length > MAX_SOURCE_BYTES) checkRoom(workspace, new Map([[path, sizeOfFile(edited)]]));
    return setContent(workspace, path, edited);
  });
}
