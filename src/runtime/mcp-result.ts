// A result in the shape of MCP's CallToolResult.
import { isObject } from '../schema/json.ts';
import type { Json, JsonObject } from '../schema/types.ts';
import type { ContentBlock } from '../tool/types.ts';

export interface McpResult {
  content: ContentBlock[];
  structuredContent: Json | undefined;
  isError: boolean;
}

/** Python's SDK spells its fields in snake case. */
const RESULT_KEYS = [
  'content',
  'structuredContent',
  'isError',
  'resultType',
  '_meta',
  'structured_content',
  'is_error',
  'result_type',
  'meta',
];
const BLOCK_KEYS = ['type', 'annotations', '_meta', 'meta'];

/**
 * Reads `{content: [...]}` or a list of content blocks. Rich text and chat APIs have a `content` list too, so a value
 * with any other field is data, of which nothing may be left out.
 */
export function readMcpResult(value: Json): McpResult | undefined {
  const result = Array.isArray(value) ? { content: value } : value;
  if (!isObject(result) || !Array.isArray(result.content) || !hasOnly(result, RESULT_KEYS)) return undefined;
  const structuredContent = result.structuredContent ?? result.structured_content ?? undefined;
  const isError = result.isError ?? result.is_error ?? undefined;
  if (result.content.length === 0 && structuredContent === undefined && isError === undefined)
    return undefined;

  const content: ContentBlock[] = [];
  for (const item of result.content) {
    const block = readBlock(item);
    if (!block) return undefined;
    content.push(block);
  }
  if (structuredContent !== undefined && !content.some(({ type }) => type === 'text'))
    content.unshift({ type: 'text', text: JSON.stringify(structuredContent) });
  return { content, structuredContent, isError: isError === true };
}

/** A link, or a resource that is text, becomes a text block: no provider has a form for them. */
export function readBlock(value: Json): ContentBlock | undefined {
  if (!isObject(value)) return undefined;
  const { type, text, data, resource } = value;
  if (type === 'text' && typeof text === 'string' && hasOnly(value, [...BLOCK_KEYS, 'text']))
    return { type, text };
  if (type === 'image' || type === 'audio') {
    const mimeType = mimeTypeOf(value);
    const isBlock = hasOnly(value, [...BLOCK_KEYS, 'data', 'mimeType', 'mime_type']);
    return isBlock && mimeType && typeof data === 'string' ? { type, mimeType, data } : undefined;
  }
  if (type === 'resource_link' && typeof value.uri === 'string')
    return { type: 'text', text: JSON.stringify(value) };
  if (type !== 'resource' || !isObject(resource) || !hasOnly(value, [...BLOCK_KEYS, 'resource']))
    return undefined;

  const { uri, blob } = resource;
  if (typeof uri !== 'string') return undefined;
  if (typeof resource.text === 'string') return { type: 'text', text: `${uri}\n${resource.text}` };
  const mimeType = mimeTypeOf(resource);
  return typeof blob === 'string'
    ? { type, resource: { uri, ...(mimeType && { mimeType }), blob } }
    : undefined;
}

function mimeTypeOf({ mimeType, mime_type }: JsonObject): string | undefined {
  const said = mimeType ?? mime_type;
  return typeof said === 'string' ? said : undefined;
}

function hasOnly(object: JsonObject, keys: string[]): boolean {
  return Object.keys(object).every((key) => keys.includes(key));
}
