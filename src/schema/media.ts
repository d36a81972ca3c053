// Inputs that hold an image, a PDF or a file of any other type.
import { asText } from './json.ts';
import type { Schema } from './types.ts';

export type MediaKind = 'image' | 'pdf' | 'file';

export const MEDIA: Record<MediaKind, { mediaType: string; label: string; noun: string }> = {
  image: { mediaType: 'image/*', label: 'image', noun: 'an image' },
  pdf: { mediaType: 'application/pdf', label: 'PDF', noun: 'a PDF' },
  file: { mediaType: 'application/octet-stream', label: 'file', noun: 'a file' },
};

export function kindOfMediaType(mediaType: string): MediaKind | undefined {
  if (/^image\//i.test(mediaType)) return 'image';
  return /^application\/pdf\b/i.test(mediaType) ? 'pdf' : undefined;
}

/** Text such as HTML or JSON is typed into its field, unless the schema says that it comes as base64. */
export function mediaKindOf(schema: Schema): MediaKind | undefined {
  const mediaType = asText(schema.contentMediaType);
  const isText = /^text\/|[/+](json|xml|yaml|jwt|sql|javascript|graphql)\b/i.test(mediaType);
  const isFile = mediaType !== '' && (!isText || schema.contentEncoding === 'base64');
  return kindOfMediaType(mediaType) ?? (isFile ? 'file' : undefined);
}
