import type { StoredVariable } from '../../storage/types.ts';
import type { Tool } from '../../tool/types.ts';
import { download } from '../download.ts';
import type { Workspace } from '../workspace.svelte.ts';
import type { Choices } from './findings.ts';
import { Redactor } from './redactor.ts';

/** A shorter key is a stand-in for a local server, such as "ollama", and may be an ordinary word. */
const MIN_KEY_LENGTH = 16;

export type MakeRedactor = (choices?: Choices) => Redactor;

/** Knows every secret here: those marked so, those that any tool declares, and the models' API keys. */
export async function redactorFor(workspace: Workspace, outgoing: Tool[] = []): Promise<MakeRedactor> {
  const { data, models } = workspace;
  // A download is the way out when storage fails.
  const records = await workspace.tools.read().catch(() => workspace.tools.all);
  const tools = records.flatMap(({ draft, published }) =>
    published ? [draft.tool, published.tool] : draft.tool,
  );
  const keys = models.all
    .map(({ baseUrl }) => models.keyFor(baseUrl) ?? '')
    .filter((key) => key.length >= MIN_KEY_LENGTH)
    .map((value): StoredVariable => ({ namespace: '', name: 'MODEL_KEY', value, secret: true }));
  return (choices) => new Redactor([...data.variables, ...keys], [...tools, ...outgoing], choices);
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
  const redactor = makeRedactor();
  let file = await write(redactor);
  const findings = redactor.findings.all;
  if (findings.length > 0) {
    const choices = await new Promise<Choices | undefined>((answer) => {
      workspace.credentialReview = { fileName: file.name, findings, answer };
    });
    workspace.credentialReview = undefined;
    if (!choices) return undefined;
    if (choices.size > 0) file = await write(makeRedactor(choices));
  }
  download(file);
  return file;
}
