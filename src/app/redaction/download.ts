import type { StoredVariable } from '../../storage/types.ts';
import type { Tool } from '../../tool/types.ts';
import { download } from '../download.ts';
import { inProject, type ProjectStorage } from '../projects/project-storage.ts';
import { secretsAmong } from '../run/access.ts';
import type { Workspace } from '../workspace.svelte.ts';
import type { Choices, Finding } from './findings.ts';
import { Redactor } from './redactor.ts';
import { toolsIn } from './tool.ts';

/** A shorter key is a stand-in for a local server, such as "ollama", and may be an ordinary word. */
const MIN_KEY_LENGTH = 16;

export type MakeRedactor = (choices?: Choices) => Redactor;

/** For what leaves the browser. Beside the secrets, it knows each key that is written anywhere in the project. */
export async function redactorFor(workspace: Workspace, outgoing: Tool[] = []): Promise<MakeRedactor> {
  const tools = [...(await storedTools(workspace)), ...outgoing];
  const makeRedactor = await secretsRedactorFor(workspace, tools);
  const keys = makeRedactor().keysIn(tools, workspace.files.view.set.files);
  return (choices) => makeRedactor(choices).knowing(keys);
}

/** Knows every secret here: those marked so, those that `tools` declare, those of other projects, and the models' API keys. */
export async function secretsRedactorFor(workspace: Workspace, tools: Tool[]): Promise<MakeRedactor> {
  const keys = [...modelKeys(workspace), ...(await secretsOfOtherProjects(workspace).catch(() => []))];
  return (choices) => new Redactor([...workspace.data.variables, ...keys], tools, choices);
}

export async function storedTools({ tools }: Workspace): Promise<Tool[]> {
  // A download is the way out when storage fails.
  return toolsIn(await tools.read().catch(() => tools.all));
}

/** A tool that was copied from another project may hold one in its code. */
async function secretsOfOtherProjects(workspace: Workspace): Promise<StoredVariable[]> {
  const { projects, data } = workspace;
  const secrets: StoredVariable[] = [];
  for (const { id } of projects.all.filter((project) => project.id !== projects.id))
    secrets.push(...(await inProject(workspace, id, secretsOf)));
  return asOthers(secrets, data.variables);
}

async function secretsOf({ connection, store, tabSecrets }: ProjectStorage): Promise<StoredVariable[]> {
  const variables = tabSecrets.fill(await connection.read('variables').getAll());
  const tools = variables.every(({ secret }) => secret) ? [] : await store.getMany();
  return secretsAmong(variables, toolsIn(tools));
}

/** Under its own name, another project's secret would be taken for this one's of that name. */
export function asOthers(secrets: StoredVariable[], own: StoredVariable[]): StoredVariable[] {
  return secrets
    .filter(({ value }) => !own.some((variable) => variable.secret && variable.value === value))
    .map(({ name, value }) => ({ namespace: '', name: `OTHER_${name}`, value, secret: true }));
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
