import type { Asking, Proposal } from '../../agent/drafting/ask.ts';
import { draftDescription, withDescriptionInCode } from '../../agent/drafting/description.ts';
import { setContent } from '../../app/files/edit-file.ts';
import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
import { Redactor } from '../../app/redaction/redactor.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { readDefinitions } from '../../call/definitions.ts';
import type { Summary } from '../../storage/records.ts';
import { wordsOf, wordsOfName } from '../../tool/advice/words.ts';
import { definitionFor } from '../../tool/definition.ts';
import { fileEntryOf, shownCode } from '../../tool/entry.ts';

const MAX_OTHERS = 10;

export function proposeDescription(
  { saved, review }: OpenTool,
  wish: string,
  { data, library }: Workspace,
  asking: Asking,
): Promise<Proposal<string>> {
  const redactor = new Redactor(data.variables, [saved.tool]);
  const rivals = library.all.filter(({ id, status }) => id !== saved.id && status !== 'archived');
  const others = mostAlike(library.find(saved.id), rivals).map(({ name, description }) => ({
    name,
    description: redactor.tool({ ...saved.tool, description }).description ?? '',
  }));
  const advice = (review.findings?.advice ?? []).filter(({ about }) => about === 'description');
  const request = {
    tool: redactor.tool(saved.tool),
    others,
    advice: advice.map(({ message }) => message),
    wish,
  };
  return draftDescription(request, asking);
}

/** Code that defines a tool object would put its own description back, so the new one goes there too. */
export async function acceptDescription(
  { saved }: OpenTool,
  description: string,
  workspace: Workspace,
): Promise<void> {
  const definitions = await readDefinitions(saved.tool);
  const inCode = definitions.ok ? definitionFor(saved.tool, definitions.value)?.description : undefined;
  if (inCode === undefined) return saved.edit({ description });
  const source = withDescriptionInCode(shownCode(saved.tool) ?? '', inCode, description);
  if (source === undefined)
    throw new Error('The code builds the description itself. Copy the new one, and put it in the code.');
  const entry = fileEntryOf(saved.tool);
  saved.edit(entry ? { description } : { description, source });
  if (entry) await setContent(workspace, entry.path, source);
}

function mostAlike(own: Summary | undefined, others: Summary[]): Summary[] {
  const words = ({ name, description }: Summary): Set<string> =>
    new Set([...wordsOfName(name), ...wordsOf(description)]);
  const ownWords = own ? words(own) : new Set();
  return others
    .map((other) => ({ other, shared: [...words(other)].filter((word) => ownWords.has(word)).length }))
    .sort((first, second) => second.shared - first.shared)
    .slice(0, MAX_OTHERS)
    .map(({ other }) => other);
}
