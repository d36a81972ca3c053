import { isObject } from '../schema/json.ts';
import type { Json } from '../schema/types.ts';

const IMAGE_URL = /^data:image\/(png|jpeg|gif|webp|avif|svg\+xml)[;,]/i;

/** The data URL of a value that is an image: such a URL itself, or an MCP image block. Never a remote address. */
export function imageUrlOf(value: Json): string | undefined {
  const isBlock =
    isObject(value) &&
    value.type === 'image' &&
    typeof value.data === 'string' &&
    typeof value.mimeType === 'string';
  const url = isBlock ? `data:${value.mimeType as string};base64,${value.data as string}` : value;
  return typeof url === 'string' && IMAGE_URL.test(url) ? url : undefined;
}
