import { addAsProject } from '../../app/projects/add-project.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { readProjectFolder } from '../../formats/project/read.ts';
import { bytesOfBase64 } from '../../schema/base64.ts';
import { formatJson } from '../../schema/json.ts';
import { draftOf } from '../../tool/draft.ts';

const FOLDER = '../../tool/examples/shop/';
const TEXTS = import.meta.glob<string>('../../tool/examples/shop/**/*.{json,py,ts}', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const DATA_URLS = import.meta.glob<string>('../../tool/examples/shop/**/*.db', {
  query: '?url&inline',
  import: 'default',
  eager: true,
});

/** Adds the tea shop as a project of its own, and opens it. */
export function addExampleProject(workspace: Workspace): Promise<void> {
  const files = [
    ...Object.entries(TEXTS).map(([path, text]) => [path, new TextEncoder().encode(text)] as const),
    ...Object.entries(DATA_URLS).map(
      ([path, url]) => [path, bytesOfBase64(url.split(',')[1] ?? '')] as const,
    ),
  ];
  const { tools, project } = readProjectFolder(
    new Map(files.map(([path, bytes]) => [path.slice(FOLDER.length), bytes])),
  );
  const drafts = tools.map((tool) => draftOf(tool, formatJson(tool.tests?.[0]?.arguments)));
  return addAsProject(
    workspace,
    drafts.map((draft) => ({ draft, provenance: { kind: 'example' }, onClash: 'keep-both' })),
    project,
  );
}
