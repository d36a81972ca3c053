// Puts the folder's items into the page as edits like the person's own, so that an open editor simply shows them.
// What has been edited since it was read is left alone, and the next sync compares it again.
import { parseSuite } from '../../agent/evaluation/suite-file.ts';
import { parseArguments } from '../../schema/arguments-text.ts';
import { asText, formatJson, own, sameJson, without } from '../../schema/json.ts';
import { declaredInputs } from '../../schema/references.ts';
import type { JsonObject } from '../../schema/types.ts';
import { saveAs } from '../../storage/document-store.ts';
import type { Plan, StoredSuite } from '../../storage/evaluations.ts';
import { fileRecord } from '../../storage/file-record.ts';
import type { Procedure } from '../../storage/procedures.ts';
import { newId, type Provenance, type StoredTool } from '../../storage/records.ts';
import type { Addition, OnClash } from '../../storage/tool-store.ts';
import { clashAmong, limitProblem } from '../../tool/check-files.ts';
import { sameContent, sizeOfFile } from '../../tool/files.ts';
import { draftOf, type Draft } from '../../tool/draft.ts';
import type { FileContent, Tool } from '../../tool/types.ts';
import { bindingsFor } from '../procedures/mentions.ts';
import { FIRST_PLAN } from '../projects/documents.ts';
import type { Entry } from '../store/entry.svelte.ts';
import { SavedDraft } from '../store/saved-draft.svelte.ts';
import { relinked } from '../suite-links.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { ChangedMeanwhile } from './disk.ts';
import { contentOf, draftFrom, toolFields, type Item, type PageItem } from './items.ts';

export function additionOf(fields: JsonObject, provenance: Provenance, onClash: OnClash): Addition {
  const draft = draftFrom(fields);
  return { draft: { ...draftOf(draft.tool), ...draft }, provenance, onClash };
}

/** Resolves once the edit is stored, and throws if it could not be. */
export async function editTool(
  workspace: Workspace,
  id: string,
  edit: (saved: SavedDraft) => void,
): Promise<void> {
  const { tools, files, workbench } = workspace;
  const entry = await tools.open(id);
  try {
    if (!entry) throw new ChangedMeanwhile();
    if (!isSaving(entry)) throw new Error('It has edits in this tab that are not saved.');
    edit(new SavedDraft(entry, files));
    await entry.save();
    const { conflict, error } = entry;
    // Another tab wrote first. Nobody would see the banner of a tool that is not open.
    if (conflict && !workbench.opened.some(({ saved }) => saved.id === id)) entry.discard();
    if (conflict) throw new ChangedMeanwhile();
    if (error !== undefined) throw new Error(error);
  } finally {
    if (!workbench.opened.some(({ saved }) => saved.id === id)) tools.release(id);
  }
}

function isSaving({ conflict, error }: Entry<StoredTool>): boolean {
  return !conflict && error === undefined;
}

/** Sets these fields of the tool, whose earlier draft goes to its history. It keeps its grants. */
export async function pullTool(
  workspace: Workspace,
  page: PageItem,
  from: Item,
  fields: string[],
  unarchives: boolean,
): Promise<void> {
  const { tools, files, store, library } = workspace;
  if (fields.includes('name') && library.idNamed(from.name) !== undefined)
    throw new Error(`The project has another tool named ${from.name}. Rename or delete that one.`);
  const [stored] = await tools.read([page.id]);
  if (stored && fields.length > 0) await store.keepDraft(page.id, files.toolOf(stored));
  await editTool(workspace, page.id, (saved) => {
    const now = toolFields(saved.draft);
    if (fields.some((field) => !sameJson(now[field], page.fields[field]))) throw new ChangedMeanwhile();
    if (unarchives) saved.setArchived(false);
    const { tool, attachedFiles = [] } = draftFrom(from.fields);
    const edited = fields
      .filter((field) => field !== 'attachedFiles')
      .map((field) => [field, own(from.fields, field)]);
    if (edited.length > 0)
      saved.edit(Object.fromEntries(edited) as Partial<Tool>, {}, argumentsFor(tool, saved.draft, fields));
    if (fields.includes('attachedFiles')) saved.setAttachedFiles(attachedFiles);
  });
}

/** Try it has no field for an input that is gone, and would go on sending its value. */
function argumentsFor({ inputSchema }: Tool, { tool, argumentsText }: Draft, fields: string[]): string {
  const values = parseArguments(argumentsText);
  if (!fields.includes('inputSchema') || !values.ok) return argumentsText;
  const [before, after] = [declaredInputs(tool.inputSchema), declaredInputs(inputSchema)];
  const gone = Object.keys(values.value).filter((name) => before.has(name) && !after.has(name));
  return gone.length > 0 ? formatJson(without(values.value, ...gone)) : argumentsText;
}

export interface FileChange {
  path: string;
  /** What the page had when it was read. */
  before: FileContent | undefined;
  after: FileContent | undefined;
  isFromOutside?: boolean;
}

/** All in one write. Gives why each of those that were not made was not, by its path. */
export async function changeFiles(
  { files, queue }: Workspace,
  changes: FileChange[],
): Promise<Map<string, Error>> {
  const refused = new Map<string, Error>();
  const current = changes.filter(({ path, before }) => sameContent(files.view.find(path)?.content, before));
  for (const change of changes)
    if (!current.includes(change)) refused.set(change.path, new ChangedMeanwhile());

  const removed = current.flatMap(({ path, after }) => (after === undefined ? path : []));
  const sizes = new Map(files.view.records.map(({ path, content }) => [path, sizeOfFile(content)]));
  for (const path of removed) sizes.delete(path);
  const given = current.flatMap(({ path, after, isFromOutside }) =>
    after === undefined ? [] : { ...fileRecord(path, after), ...(isFromOutside && { isFromOutside }) },
  );
  const problemWith = (records: typeof given): string | undefined => {
    const all = new Map([
      ...sizes,
      ...records.map(({ path, content }) => [path, sizeOfFile(content)] as const),
    ]);
    return limitProblem([...all.values()]) ?? clashAmong([...all.keys()]);
  };
  // One by one only if they do not all fit.
  for (const record of problemWith(given) ? given : []) {
    const problem = problemWith([record]);
    if (problem) refused.set(record.path, new Error(problem));
    else sizes.set(record.path, sizeOfFile(record.content));
  }

  const accepted = given.filter(({ path }) => !refused.has(path));
  await Promise.all([
    files.delete(...removed),
    files.put(...accepted.map((record) => ({ ...files.view.find(record.path), ...record }))),
  ]);
  for (const { table, key, error } of queue.failed) if (table === 'files') refused.set(key, new Error(error));
  return refused;
}

export function fileChange(path: string, page: Item | undefined, after: Item | undefined): FileChange {
  return { path, before: page && contentOf(page), after: after && contentOf(after) };
}

type Document = Pick<PageItem, 'kind' | 'id' | 'document'> & Partial<Pick<PageItem, 'fields'>>;

/** Replaces a suite or a procedure, or with no fields deletes it. `old.document` is absent for a new one. */
export async function putDocument(
  workspace: Workspace,
  old: Document,
  fields?: JsonObject,
  plan?: Plan,
): Promise<void> {
  const { connection, queue } = workspace;
  const table = old.kind === 'suite' ? 'suites' : 'procedures';
  const record =
    fields &&
    (old.kind === 'suite' ? suiteFrom(workspace, old, fields, plan) : procedureFrom(workspace, old, fields));
  await connection.write([table], async (transaction) => {
    const unsaved = [...queue.unsaved].find((each) => each.table === table && each.key === old.id);
    if (unsaved?.error !== undefined) throw new Error(unsaved.error);
    const store = transaction.objectStore(table);
    if (unsaved || !sameJson(await store.get(old.id), old.document)) throw new ChangedMeanwhile();
    await (record ? saveAs(newId(), transaction, table, record) : store.delete(old.id));
  });
}

function suiteFrom(
  { library }: Workspace,
  { id, document }: Document,
  fields: JsonObject,
  plan = FIRST_PLAN,
): StoredSuite {
  const suite = parseSuite(JSON.stringify(fields), '');
  if (!suite.ok) throw new Error(suite.error);
  return relinked({ plan, ...document, ...suite.value, id, links: [] }, library);
}

function procedureFrom(
  { library }: Workspace,
  { id, document, fields: old }: Document,
  fields: JsonObject,
): Procedure {
  const text = asText(fields.text);
  // The page's name may have characters that a file's cannot.
  const name = document && old?.name === fields.name ? document.name : asText(fields.name);
  return { ...document, id, name, text, bindings: bindingsFor(text, library) };
}
