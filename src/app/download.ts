import { formatJson } from '../schema/json.ts';
import type { Json } from '../schema/types.ts';
import { imageUrlOf } from '../tool/image.ts';
import type { Attachment } from '../tool/media-data.ts';

const KEPT_MS = 60_000;

/** Hands a file to the browser's downloads. */
export function download(file: File): void {
  const url = URL.createObjectURL(file);
  downloadUrl(url, file.name);
  setTimeout(() => URL.revokeObjectURL(url), KEPT_MS);
}

/** An image as an image, other text as text, and anything else as JSON. The tool never chooses the file's type. */
export function downloadArtifact(name: string, value: Json): void {
  const image = imageUrlOf(value);
  if (image) return downloadUrl(image, `${name}.${/image\/(\w+)/i.exec(image)?.[1] ?? 'png'}`);
  download(
    typeof value === 'string'
      ? new File([value], `${name}.txt`)
      : new File([`${formatJson(value)}\n`], `${name}.json`),
  );
}

/** Only a kind of file that runs nothing when it is opened keeps its ending. */
export function downloadAttachment(name: string, { mediaType, base64 }: Attachment): void {
  const ending = /\/(png|jpeg|gif|webp|avif|pdf|csv|json|wav|ogg|zip)$/.exec(mediaType)?.[1] ?? 'bin';
  downloadUrl(`data:application/octet-stream;base64,${base64}`, `${name}.${ending}`);
}

function downloadUrl(href: string, name: string): void {
  Object.assign(document.createElement('a'), { href, download: name }).click();
}
