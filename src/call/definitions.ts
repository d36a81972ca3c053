import * as z from 'zod/mini';
import type { HttpReply } from '../runtime/http/types.ts';
import { isObject } from '../schema/json.ts';
import { VALUE_LIMITS } from '../schema/limits.ts';
import type { Result, JsonObject, Schema } from '../schema/types.ts';
import { checkFiles } from '../tool/check-files.ts';
import { codeOf } from '../tool/files.ts';
import { MAX_STORE_BYTES, defaultLimits, limitsOf } from '../tool/limits.ts';
import type { Definition } from '../tool/program.ts';
import type { RunError, Tool } from '../tool/types.ts';
import { compileTool } from './compiler.ts';
import { hasCode, type CodeTool } from './engines.ts';
import { freshRandomness } from './environment.ts';
import { NEVER, type MayDownload } from './packages/consent.ts';
import { pageEngines } from './page-engines.ts';
import { readResultText } from './result-text.ts';

const schema = z.optional(z.custom<Schema>(isObject));
const definitionsShape = z.array(
  z.object({
    name: z.optional(z.string()),
    description: z.optional(z.string()),
    inputSchema: schema,
    outputSchema: schema,
  }),
);

/** The definitions of the tool objects in a tool's code. Its top level runs for this, in the sandbox, with nothing granted. */
export async function readDefinitions(
  given: Tool,
  mayDownload = NEVER,
): Promise<Result<Definition[], RunError>> {
  const files = given.files && checkFiles(given.files);
  if (files && !files.ok) return { ok: false, error: { kind: 'unavailable', message: files.error } };
  const tool = { ...given, files: files?.value };
  if (!hasCode(tool) || tool.language === 'python') return { ok: true, value: [] };
  const compiled = await compileTool(tool);
  if (!compiled.ok) return compiled;
  if (compiled.value.entry.kind !== 'tool-object') return { ok: true, value: [] };

  const bare = await describe(tool, {}, mayDownload);
  // Top-level code often refuses to go on without its keys.
  const keys = Array.from(codeOf(tool).matchAll(/\benv(?:\.|\[["'])(\w+)/g), ([, key = '']) => key);
  if (bare.ok || bare.error.kind !== 'exception' || keys.length === 0) return bare;
  return describe(tool, Object.fromEntries(keys.map((key) => [key, 'unset'])), mayDownload);
}

async function describe(
  tool: CodeTool,
  env: JsonObject,
  mayDownload: MayDownload,
): Promise<Result<Definition[], RunError>> {
  const names = { toolName: tool.name, inputNames: [], metadataNames: [] };
  const job = {
    ...names,
    env,
    context: {},
    random: freshRandomness(),
    resultLimits: VALUE_LIMITS,
    onlyDescribes: true,
  };
  const memory = { records: {}, schemas: {}, maxBytes: MAX_STORE_BYTES };
  const http = (): Promise<HttpReply> =>
    Promise.resolve({ ok: false, error: 'No request is made while definitions are read.' });
  // A long time limit is for `execute`. The editor waits for this after every change.
  const limits = { ...limitsOf(tool), timeoutMs: defaultLimits(tool).timeoutMs };
  const { outcome } = await pageEngines.run(tool, job, '{}', { limits, memory, http, mayDownload });
  const output = outcome.ok ? readResultText(outcome.output, 'definition') : outcome;
  if (!output.ok) return { ok: false, error: output.error };
  const { data } = definitionsShape.safeParse(output.value);
  return data
    ? { ok: true, value: data }
    : { ok: false, error: { kind: 'output', message: 'The definition cannot be read.' } };
}
