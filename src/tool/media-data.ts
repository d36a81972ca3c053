// A file as it travels in JSON.
import { MB } from '../schema/limits.ts';
import { MEDIA, kindOfMediaType, type MediaKind } from '../schema/media.ts';
import { failure, type Result } from '../schema/types.ts';

/** A file for a model to look at. */
export interface Attachment {
  mediaType: string;
  base64: string;
}

/** As base64, a file of this size still fits in the arguments. */
const MAX_FILE_BYTES = 11 * MB;

const SIGNATURES = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF.{4}WEBP/s,
  'application/pdf': /^%PDF-/,
};

/** What a file's first bytes say that it is. Names and servers often say otherwise, and providers refuse that. */
function mediaTypeOf(base64: string): string | undefined {
  const bytes = atob(/^[A-Za-z\d+/]{16}/.exec(base64)?.[0] ?? '');
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(bytes))?.[0];
}

/** The file in a base64 data URL, or in the bare base64 of a known kind of file. */
export function heldFile(text: string): Attachment | undefined {
  const [head = '', said] = /^data:([^;,]{0,200})[^,]{0,500};base64,/i.exec(text) ?? [];
  // Command-line tools wrap base64 into lines.
  const base64 = text.slice(head.length).replace(/\s+/g, '');
  const mediaType = mediaTypeOf(base64) ?? said?.toLowerCase();
  const isBase64 = !/[^A-Za-z\d+/=]/.test(base64);
  return mediaType !== undefined && isBase64 ? { mediaType, base64 } : undefined;
}

export async function attachmentOf(file: Blob): Promise<Attachment> {
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(new Error('The file could not be read.'));
    reader.readAsDataURL(file);
  });
  return heldFile(reader.result as string) ?? { mediaType: file.type, base64: '' };
}

/** Why this is not a file of one of these kinds, if it is not. */
export function kindProblem({ mediaType, base64 }: Attachment, kinds: MediaKind[]): string | undefined {
  if (base64 === '') return 'the file is empty.';
  if (kinds.some((kind) => kind === kindOfMediaType(mediaType))) return undefined;
  const wanted = kinds.map((kind) => MEDIA[kind].noun).join(' or ');
  return `expected ${wanted}, got ${mediaType || 'a file of another kind'}.`;
}

/** Reads a file that a person chose for an input. */
export async function readMediaFile(file: File, kind: MediaKind): Promise<Result<Attachment, string>> {
  if (file.size > MAX_FILE_BYTES)
    return failure(`${file.name} is larger than the limit of ${MAX_FILE_BYTES / MB} MB.`);
  const value = await attachmentOf(file).catch(() => undefined);
  if (!value) return failure(`${file.name} could not be read.`);
  if (kind === 'file') return { ok: true, value };
  const problem = kindProblem(value, [kind]);
  return problem ? failure(`${file.name}: ${problem}`) : { ok: true, value };
}
