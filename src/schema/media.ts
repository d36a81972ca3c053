// Inputs that hold an image or a PDF.
import { asText } from './json.ts';
import type { Schema } from './types.ts';

export type MediaKind = 'image' | 'pdf';

export const MEDIA: Record<MediaKind, { mediaType: string; label: string; noun: string }> = {
  image: { mediaType: 'image/*', label: 'image', noun: 'an image' },
  pdf: { mediaType: 'application/pdf', label: 'PDF', noun: 'a PDF' },
};

export function kindOfMediaType(mediaType: string): MediaKind | undefined {
  if (/^image\//i.test(mediaType)) return 'image';
  return /^application\/pdf\b/i.test(mediaType) ? 'pdf' : undefined;
}

export function mediaKindOf(schema: Schema): MediaKind | undefined {
  return kindOfMediaType(asText(schema.contentMediaType));
}
