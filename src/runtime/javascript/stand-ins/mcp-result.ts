import { sameJson } from '../../../schema/json.ts';

export interface McpResult {
  content?: { type: string; text?: string }[];
  structuredContent?: unknown;
  isError?: boolean;
  _meta?: unknown;
}

/** A result that says no more than its text or its structured content is that. Any other keeps MCP's shape. */
export function outputOf(result: McpResult): unknown {
  if (typeof result !== 'object' || (result as unknown) === null)
    throw new TypeError('A handler must return a result, such as { content: [{ type: "text", text }] }.');
  const { content = [], structuredContent, isError, _meta } = result;
  if (content.some(({ type, text }) => type === 'text' && typeof text !== 'string'))
    throw new TypeError('The text of a content block must be a string.');
  const whole = { content, structuredContent, _meta, ...(isError && { isError }) };
  if (isError || _meta || content.some(({ type }) => type !== 'text')) return whole;
  const text = content.map((block) => block.text).join('\n');
  if (structuredContent === undefined) return text;
  return text === '' || isJsonOf(text, structuredContent) ? structuredContent : whole;
}

/** A model is sent `sent`. `kept` stays in the output, where a model does not see it. */
export function withPrivatePart(sent: unknown, kept: object): McpResult {
  return {
    content: [{ type: 'text', text: typeof sent === 'string' ? sent : JSON.stringify(sent) }],
    _meta: kept,
  };
}

function isJsonOf(text: string, value: unknown): boolean {
  try {
    return sameJson(JSON.parse(text), JSON.parse(JSON.stringify(value)));
  } catch {
    return false;
  }
}
