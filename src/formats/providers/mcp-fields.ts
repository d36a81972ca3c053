import * as z from 'zod/mini';
import { declaredInputs } from '../../schema/references.ts';
import { providersRefusingInputName } from '../../tool/advice/providers.ts';
import type { OfferedTool } from '../../tool/offered.ts';
import type { Tool } from '../../tool/types.ts';
import type { Reporter } from '../writable.ts';

const text = z.optional(z.string());
const hint = z.optional(z.boolean());

const SHAPES = {
  title: z.string(),
  annotations: z.object({
    title: text,
    readOnlyHint: hint,
    destructiveHint: hint,
    idempotentHint: hint,
    openWorldHint: hint,
  }),
  icons: z.array(
    z.object({
      src: z.string(),
      mimeType: text,
      sizes: z.optional(z.array(z.string())),
      theme: z.optional(z.enum(['light', 'dark'])),
    }),
  ),
  execution: z.object({ taskSupport: z.optional(z.enum(['forbidden', 'optional', 'required'])) }),
  _meta: z.object({}),
};

/** The fields of an MCP definition that a tool carries as they are. One bad one would make a client refuse the whole list. */
export function mcpFields(tool: Tool, report: Reporter): Record<string, unknown> {
  const shapes = new Map<string, z.ZodMiniType>(Object.entries(SHAPES));
  const fields = Object.entries(tool).filter(([key, value]) => {
    const checked = value === undefined ? undefined : shapes.get(key)?.safeParse(value);
    const path = [key, ...(checked?.error?.issues[0]?.path ?? [])].join('.');
    if (checked?.error) report('loss', `"${key}" is left out: ${path} is not of the type that MCP gives it.`);
    return checked?.success;
  });
  return Object.fromEntries(fields);
}

/** MCP itself takes these names, but a client hands them on to its model's provider, which is often Anthropic. */
export function reportRefusedNames({ name, inputSchema }: OfferedTool, report: Reporter): void {
  if (name.includes('$')) report('refusal', 'MCP clients may refuse a name with a $ in it.');
  for (const input of declaredInputs(inputSchema).keys()) {
    if (providersRefusingInputName(input).includes('Anthropic'))
      report(
        'refusal',
        `MCP clients may refuse the input name "${input}". Use up to 64 letters, digits and _.`,
      );
  }
}
