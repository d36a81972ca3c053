// What holds an item back on its way in or out.
import { isObject, withKeysFrom } from '../../schema/json.ts';
import { parseJsonText } from '../../schema/json-text.ts';
import { MAX_FILE_DEPTH } from '../../schema/limits.ts';
import type { JsonObject } from '../../schema/types.ts';
import { SOURCE_ENDINGS } from '../../formats/project/layout.ts';
import { UNMERGED, hasConflictMarkers } from '../../formats/project/read.ts';
import { fileEntryOf } from '../../tool/entry.ts';
import { languageOfFile } from '../../tool/files.ts';
import type { Tool } from '../../tool/types.ts';
import { loadCalls } from '../lazy.ts';
import type { MakeRedactor } from '../redaction/download.ts';
import type { Finding } from '../redaction/findings.ts';
import type { Redactor } from '../redaction/redactor.ts';
import { contentOf, draftFrom, shownText, type Item, type ItemStep } from './items.ts';

const TEXT_FIELDS = { tool: 'source', file: 'content', procedure: 'text', suite: '' };
const BLANK: Tool = { formatVersion: 1, name: 'file', inputSchema: {} };

/** Why what the folder has looks half written. Little is asked of what is new to the page, since it replaces nothing. */
export async function doubtAbout({ page, folder, fields }: ItemStep<'pull'>): Promise<string | undefined> {
  const field = TEXT_FIELDS[folder.kind];
  const [before, text] = [page?.fields[field], folder.fields[field]];
  if (!fields.includes(field)) return undefined;
  if (typeof text === 'string' && hasConflictMarkers(text)) return UNMERGED;
  if (isObject(before) && text === '') return 'The file is empty.';
  if (typeof before !== 'string' || before.trim() === '') return undefined;

  const tool = folder.kind === 'tool' ? draftFrom(folder.fields).tool : undefined;
  if (text === undefined)
    return tool?.language && !fileEntryOf(tool)
      ? `Its source, the ${SOURCE_ENDINGS[tool.language]} file of the same name, is missing.`
      : undefined;
  if (typeof text !== 'string') return 'It is no longer UTF-8 text.';
  if (text.trim() === '') return 'The file is empty.';
  if (folder.kind === 'file' && folder.path.endsWith('.json'))
    return isJson(before) && !isJson(text) ? 'It is not valid JSON.' : undefined;
  return syntaxProblem(tool ?? { ...BLANK, language: languageOfFile(folder.path), source: text });
}

function isJson(text: string): boolean {
  return parseJsonText(text.trim(), { maxDepth: MAX_FILE_DEPTH, lenient: true }).ok;
}

async function syntaxProblem(tool: Tool): Promise<string | undefined> {
  if (!tool.language || tool.language === 'instruction') return undefined;
  const { analyzeTool, findSyntaxError, hasCode } = await loadCalls();
  // Python's own compiler has the last word, but is slow to start.
  if (!hasCode(tool) || (tool.language === 'python' && (await analyzeTool(tool)).ok)) return undefined;
  const error = await findSyntaxError(tool);
  return error && `It does not parse${error.line ? ` at line ${error.line}` : ''}. ${error.message}`;
}

/**
 * The credentials that writing this would add to the folder. Nothing is ever redacted on the way there, since the
 * redacted text would come back as an edit.
 */
export function credentialsIn(
  { page, folder, fields }: ItemStep<'push'>,
  makeRedactor: MakeRedactor,
): Finding[] {
  const news = withKeysFrom({}, page.fields, fields);
  const found = findingsIn(page, news, makeRedactor());
  const field = TEXT_FIELDS[page.kind];
  const [text, before] = [news[field], folder?.fields[field]];
  if (found.length === 0 || typeof text !== 'string' || typeof before !== 'string') return found;
  // One that the person keeps in the folder must not stop every other edit of that file.
  if (findingsIn(page, { [field]: before }, makeRedactor()).length === 0) return found;
  return findingsIn(page, { ...news, [field]: newLines(text, before) }, makeRedactor());
}

function findingsIn(
  { kind, name, fields: { language } }: Item,
  fields: JsonObject,
  redactor: Redactor,
): Finding[] {
  if (kind === 'file') redactor.files({ [name]: contentOf({ fields }) });
  else if (kind === 'tool') redactor.tool({ ...BLANK, name, language, ...fields } as Tool);
  else redactor.data(fields, name, 'definition');
  return redactor.findings.all.filter(({ isRedacted }) => isRedacted);
}

/** The others are left blank, so that each keeps its number. */
function newLines(text: string, before: string): string {
  const known = new Set(before.split('\n'));
  return text
    .split('\n')
    .map((line) => (known.has(line) ? '' : line))
    .join('\n');
}

/** Of the fields that it writes, the lines that the folder does not have. */
export function linesAdded({ page, folder, fields }: ItemStep<'push'>): string[] {
  const linesOf = ({ kind, fields: all }: Item): string[] =>
    shownText({ kind, fields: kind === 'file' ? all : withKeysFrom({}, all, fields) })
      .split('\n')
      .map((line) => line.trim());
  const known = new Set(folder && linesOf(folder));
  return linesOf(page).filter((line) => !known.has(line));
}
