import type { StoredTool } from '../../storage/records.ts';
import type { StoredVariable } from '../../storage/types.ts';
import type { Tool } from '../../tool/types.ts';
import { download } from '../download.ts';
import type { Workspace } from '../workspace.svelte.ts';
import type { Choices, Finding } from './findings.ts';
import { Redactor } from './redactor.ts';

/** A shorter key is a stand-in for a local server, such as "ollama", and may be an ordinary word. */
const MIN_KEY_LENGTH = 16;

export type MakeRedactor = (choices?: Choices) => Redactor;

/** Knows every secret here: those marked so, those that any tool declares, and the models' API keys. */
export async function redactorFor(workspace: Workspace, outgoing: Tool[] = []): Promise<MakeRedactor> {
  const { data } = workspace;
  // A download is the way out when storage fails.
  const records = await workspace.tools.read().catch(() => workspace.tools.all);
  const tools = toolsIn(records);
  const keys = modelKeys(workspace);
  return (choices) => new Redactor([...data.variables, ...keys], [...tools, ...outgoing], choices);
}

export function toolsIn(records: StoredTool[]): Tool[] {
  return records.flatMap(({ draft, published }) => (published ? [draft.tool, published.tool] : draft.tool));
}

export function modelKeys({ models }: Workspace): StoredVariable[] {
  return models.all
    .map(({ baseUrl }) => models.keyFor(baseUrl) ?? '')
    .filter((key) => key.length >= MIN_KEY_LENGTH)
    .map((value) => ({ namespace: '', name: 'MODEL_KEY', value, secret: true }));
}

/**
 * Downloads the file that `write` makes. If that meets any credential, the person first sees where, and may change
 * what is redacted. Gives the file, or `undefined` if they cancel.
 */
export async function downloadRedacted(
  workspace: Workspace,
  write: (redactor: Redactor) => File | Promise<File>,
): Promise<File | undefined> {
  const makeRedactor = await redactorFor(workspace);
  return downloadReviewed(workspace, async (choices) => {
    const redactor = makeRedactor(choices);
    return { file: await write(redactor), findings: redactor.findings.all };
  });
}

/** The same for a file that takes several redactors. */
export async function downloadReviewed(
  workspace: Workspace,
  write: (choices?: Choices) => Promise<{ file: File; findings: Finding[] }>,
): Promise<File | undefined> {
  const first = await write();
  const { findings } = first;
  let { file } = first;
  if (findings.length > 0) {
    const choices = await new Promise<Choices | undefined>((answer) => {
      workspace.credentialReview = { fileName: file.name, findings, answer };
    });
    workspace.credentialReview = undefined;
    if (!choices) return undefined;
    if (choices.size > 0) ({ file } = await write(choices));
  }
  download(file);
  return file;
}
