// A share link's hash: `#/share/<version>/<length>/<data>`, or `#/share/<version>/from/<address of a file>`.
import { asObject, isObject } from '../../schema/json.ts';
import { parseJsonText } from '../../schema/json-text.ts';
import { MAX_FILE_DEPTH, MB, isLargerThan } from '../../schema/limits.ts';
import { failure, type Json, type JsonObject, type Result } from '../../schema/types.ts';
import { checkTool, newerVersionProblem } from '../../tool/check.ts';
import { toolFileText } from '../../tool/file.ts';
import type { Tool } from '../../tool/types.ts';
import { fileAddress } from '../reading/address.ts';
import { readCollection } from '../toolwright.ts';
import type { ReadResult } from '../types.ts';
import { pack, unpack } from './packing.ts';

const START = '#/share/1/';
/** Its data is a tool file of several tools, which a reader of version 1 would call damaged. */
const PROJECT_VERSION = 2;
/** Characters of data. Browsers take more, but little that carries a link does. */
export const MAX_LINK_LENGTH = 32_000;
const MAX_UNPACKED_BYTES = 2 * MB;

const ASK_AGAIN = 'Ask for the link again, or for the tool as a file.';
const DAMAGED = `This link is damaged: some of its characters were changed on the way. ${ASK_AGAIN}`;

export interface SharedTool {
  tool: Tool;
  /** What to fill Try it with. */
  arguments?: JsonObject;
}

export type Link = SharedTool | { address: URL } | ReadResult;

/** Gives `undefined` for a tool that is too long for a link. */
export async function hashOfTool(shared: SharedTool): Promise<string | undefined> {
  // By way of the file, so that a link holds nothing that a file would not.
  const tool = { ...(JSON.parse(toolFileText([shared.tool])) as JsonObject), source: shared.tool.source };
  return hashOf(START, JSON.stringify({ ...shared, tool }));
}

/** The same for the tool file of a whole project. */
export async function hashOfProject(file: Blob): Promise<string | undefined> {
  if (file.size > 2 * MAX_UNPACKED_BYTES) return undefined;
  return hashOf(`#/share/${PROJECT_VERSION}/`, JSON.stringify(JSON.parse(await file.text())));
}

async function hashOf(start: string, text: string): Promise<string | undefined> {
  if (isLargerThan(text, MAX_UNPACKED_BYTES)) return undefined;
  const data = await pack(text);
  return data.length > MAX_LINK_LENGTH ? undefined : `${start}${data.length}/${data}`;
}

export function hashOfAddress(address: URL): string {
  // Markdown ends a link at a bracket.
  return `${START}from/${encodeURIComponent(address.href).replaceAll('(', '%28').replaceAll(')', '%29')}`;
}

/** Fetches nothing and runs nothing. */
export async function readLink(hash: string): Promise<Result<Link, string>> {
  const [, version, kind, rest] = /^#\/share\/(\d+)(?:\/([^/]*)(?:\/(.*))?)?/s.exec(hash) ?? [];
  const newer = newerVersionProblem(Number(version ?? 1), PROJECT_VERSION);
  if (newer) return failure(newer);
  if (!rest) return failure(`This link is cut off: the tool that should follow is missing. ${ASK_AGAIN}`);
  if (Number(version) === PROJECT_VERSION) return readData(rest, Number(kind), readProject);
  if (version !== '1') return failure(DAMAGED);
  return kind === 'from' ? readAddress(rest) : readData(rest, Number(kind), readContent);
}

function readAddress(written: string): Result<Link, string> {
  try {
    // One that was typed by hand has its slashes, and any escapes in it are its own.
    const address = fileAddress(written.includes('/') ? written : decodeURIComponent(written));
    return address.ok ? { ok: true, value: { address: address.value } } : address;
  } catch {
    return failure(DAMAGED);
  }
}

async function readData(
  written: string,
  length: number,
  read: (content: Json) => Result<Link, string>,
): Promise<Result<Link, string>> {
  if (!Number.isInteger(length)) return failure(DAMAGED);
  const count = (number: number): string => number.toLocaleString('en-US');
  if (length > MAX_LINK_LENGTH)
    return failure(
      `This link is too large: it has ${count(length)} characters, and the limit is ${count(MAX_LINK_LENGTH)}. Ask for the tool as a file.`,
    );
  // Mail wraps a long link, and a sentence's full stop is often taken for its end.
  const data = written.replace(/\s|%20|%0[9AD]/gi, '').slice(0, length);
  if (data.length < length)
    return failure(
      `This link is cut off: ${count(data.length)} of its ${count(length)} characters came. ${ASK_AGAIN}`,
    );

  const text = await unpack(data, MAX_UNPACKED_BYTES).catch(() => '');
  if (text === undefined)
    return failure(
      `This link is too large: it unpacks to more than ${MAX_UNPACKED_BYTES / MB} MB. Ask for the tool as a file.`,
    );
  const parsed = parseJsonText(text, { maxDepth: MAX_FILE_DEPTH + 2, lenient: false });
  return parsed.ok ? read(parsed.value.value) : failure(DAMAGED);
}

function readProject(content: Json): Result<Link, string> {
  const read = readCollection(asObject(content), () => 1);
  const problems = read.problems.map((problem) => problem.replace(/^Line 1:? /, ''));
  if (read.tools.length > 0) return { ok: true, value: { ...read, problems } };
  return failure(`The project in this link cannot be read. ${problems.slice(0, 3).join(' ')}`);
}

function readContent(content: Json): Result<Link, string> {
  const { tool, arguments: values } = asObject(content);
  const checked = checkTool(tool);
  if (checked.ok)
    return { ok: true, value: { tool: checked.value, ...(isObject(values) && { arguments: values }) } };
  const problems = checked.error.slice(0, 3).map(({ message }) => message);
  return failure(`The tool in this link cannot be read. ${problems.join(' ')}`);
}
