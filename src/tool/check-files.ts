import { isObject } from '../schema/json.ts';
import { MB } from '../schema/limits.ts';
import { foldersAbove } from '../schema/paths.ts';
import { failure, type Result } from '../schema/types.ts';
import { sameFiles, sizeOfFile } from './files.ts';
import { FILE_LIMITS } from './limits.ts';
import type { FileContent, Files } from './types.ts';

const MAX_PATH_LENGTH = 240;
const RECENT_SETS_KEPT = 4;

/** Windows has no file of such a name, whatever follows the dot. */
export const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

export const HOLDS_SECRETS =
  /(?<!example|sample)\.env$|(^|\/)(\.env\.(?!(example|sample)$)[^/]*|\.npmrc|\.netrc|\.pypirc)$/i;

/** A project is also a folder on any system, and so takes only the paths that they all do. */
const PATH_RULES: [sign: RegExp, problem: string][] = [
  [/(^|[/\\])\.\.([/\\]|$)/, 'has "..", which would leave the project'],
  [/^([/\\]|[a-z]:)/i, "must start from the project's root, as lib/api.ts does"],
  [/\\/, 'has a backslash. Separate folders with /'],
  [/[<>:"|?*\p{Cc}\p{Bidi_Control}\p{Cs}]/u, 'has a hidden character or one of < > : " | ? *'],
  [/\/(\/|$)/, 'has an empty name after a /'],
  [/(^|\/) |[ .](\/|$)/, 'has a name that starts with a space, or ends with a space or a dot'],
  [/(^|\/)(con|prn|aux|nul|com\d|lpt\d)([./]|$)/i, 'has a name that Windows reserves'],
  [/(^|\/)(\.git|node_modules)(\/|$)/i, 'is in a folder that belongs to git or npm'],
  [HOLDS_SECRETS, 'would put secrets in links and exports. Enter them on the Environment screen'],
  [
    /^toolwright\.json$|^[^/]*\.(tool\.json|suite\.json|procedure\.md)$/i,
    'has a name that an exported project uses for its own files',
  ],
];

/** Most recent first. */
let recent: Files[] = [];

/** Why a project cannot have a file at this path, if it cannot. */
export function pathProblem(path: string): string | undefined {
  if (path === '') return 'A file needs a name.';
  if (path.length > MAX_PATH_LENGTH) return `A path has at most ${MAX_PATH_LENGTH} characters.`;
  const [, problem] = PATH_RULES.find(([sign]) => sign.test(path)) ?? [];
  return problem && `The path ${JSON.stringify(path)} ${problem}.`;
}

/** Paths that macOS and Windows take for one have the same key. */
export function pathKey(path: string): string {
  return path.normalize().toLowerCase();
}

/** Why these different paths cannot all be in one folder, if they cannot. */
export function clashAmong(paths: string[]): string | undefined {
  const seen = new Map<string, { name: string; isFile: boolean }>();
  for (const path of paths) {
    for (const name of [...foldersAbove(path), path]) {
      const [isFile, other] = [name === path, seen.get(pathKey(name))];
      if (other && other.name !== name)
        return `${other.name} and ${name} differ only in case or accents, so they would be one name on macOS and Windows.`;
      if (other && other.isFile !== isFile) return `${name} cannot be both a file and a folder.`;
      seen.set(pathKey(name), { name, isFile });
    }
  }
  return undefined;
}

/** `sizes` has the bytes of each file. */
export function limitProblem(sizes: number[]): string | undefined {
  const [count, most] = [sizes.length, FILE_LIMITS.count].map((each) => each.toLocaleString('en-US'));
  if (sizes.length > FILE_LIMITS.count) return `That makes ${count} files, and a project's limit is ${most}.`;
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  if (bytes <= FILE_LIMITS.bytes) return undefined;
  return `That makes ${(bytes / MB).toFixed(1)} MB of files, and a project's limit is ${FILE_LIMITS.bytes / MB} MB.`;
}

/**
 * Checks `files` from outside, and joins each list of lines into one string. Equal files give the same frozen object
 * as they did a moment ago, so that a warm call checks nothing again, and can keep what it derives by that object.
 */
export function checkFiles(given: unknown): Result<Files, string> {
  if (!isObject(given)) return failure('"files" must be an object, with a path for each key.');
  const known = recent.find((files) => sameFiles(files, given as Files));
  const checked = known ? { ok: true as const, value: known } : readFiles(Object.entries(given));
  if (checked.ok) recent = [...new Set([checked.value, ...recent])].slice(0, RECENT_SETS_KEPT);
  return checked;
}

function readFiles(given: [string, unknown][]): Result<Files, string> {
  const entries: [string, FileContent][] = [];
  for (const [path, value] of given) {
    const content = contentOf(value);
    const problem = pathProblem(path);
    if (problem) return failure(problem);
    if (content === undefined)
      return failure(`The file ${path} must be a list of lines, one string, or {"base64": "…"}.`);
    entries.push([path, content]);
  }
  const problem =
    limitProblem(entries.map(([, content]) => sizeOfFile(content))) ??
    clashAmong(entries.map(([path]) => path));
  return problem ? failure(problem) : { ok: true, value: Object.freeze(Object.fromEntries(entries)) };
}

function contentOf(value: unknown): FileContent | undefined {
  if (typeof value === 'string') return value;
  if (Array.isArray(value))
    return value.every((line) => typeof line === 'string') ? value.join('\n') : undefined;
  if (!isObject(value) || typeof value.base64 !== 'string') return undefined;
  // The base64 command wraps its lines.
  const base64 = value.base64.replace(/\s/g, '');
  const digits = base64.replace(/==?$/, '');
  return /[^A-Za-z\d+/]/.test(digits) || digits.length % 4 === 1
    ? undefined
    : { base64: digits.padEnd(Math.ceil(digits.length / 4) * 4, '=') };
}
