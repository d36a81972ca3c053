// The content blocks of a run that hold an image or a file.
import type { Attachment } from './media-data.ts';
import type { ContentBlock } from './types.ts';

export type FileBlock = Exclude<ContentBlock, { type: 'text' }>;

const ANY_BYTES = 'application/octet-stream';

export function fileIn(block: FileBlock): Attachment {
  return block.type === 'resource'
    ? { mediaType: block.resource.mimeType ?? ANY_BYTES, base64: block.resource.blob }
    : { mediaType: block.mimeType, base64: block.data };
}

/** `uri` names a file that is neither an image nor audio. */
export function fileBlock({ mediaType, base64 }: Attachment, uri: string): FileBlock {
  const [kind] = mediaType.split('/');
  return kind === 'image' || kind === 'audio'
    ? { type: kind, mimeType: mediaType, data: base64 }
    : { type: 'resource', resource: { uri, mimeType: mediaType || ANY_BYTES, blob: base64 } };
}

/** Such as "image/png, 1,204 bytes". */
export function describeFile(block: FileBlock): string {
  const { mediaType, base64 } = fileIn(block);
  const digits = base64.includes('=') ? base64.indexOf('=') : base64.length;
  return `${mediaType}, ${Math.floor((digits * 3) / 4).toLocaleString('en-US')} bytes`;
}
