// The names of a project's own files in its folder.
import type { Language } from '../../tool/types.ts';

export const MANIFEST = 'toolwright.json';
export const TOOL_ENDING = '.tool.json';

export const SOURCE_ENDINGS: Record<Language, string> = {
  javascript: '.js',
  typescript: '.ts',
  python: '.py',
  instruction: '.md',
};

/** A suite or a procedure. */
export function isDocument(path: string): boolean {
  return /^[^/]+\.(suite\.json|procedure\.md)$/.test(path);
}

/** For a download. */
export function fileStemOf(projectName: string | undefined): string {
  return (
    projectName
      ?.toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 60) ?? 'toolwright-project'
  );
}
