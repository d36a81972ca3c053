import * as z from 'zod/mini';
import type { HttpReply } from '../runtime/http/types.ts';
import { isObject } from '../schema/json.ts';
import { VALUE_LIMITS } from '../schema/limits.ts';
import type { Result, JsonObject, Schema } from '../schema/types.ts';
import { entryPointOf } from '../source/entry-point.ts';
import { checkFiles } from '../tool/check-files.ts';
import { definitionFor } from '../tool/definition.ts';
import { fileEntryOf } from '../tool/entry.ts';
import { variablesNeeded } from '../tool/env-reads.ts';
import { codeOf } from '../tool/files.ts';
import { usesFramework } from '../tool/frameworks.ts';
import { MAX_STORE_BYTES, defaultLimits, limitsOf } from '../tool/limits.ts';
import type { Definition } from '../tool/program.ts';
import type { Files, RunError, Tool } from '../tool/types.ts';
import { compileTool } from './compiler.ts';
import { hasCode, type CodeTool } from './engines.ts';
import { freshRandomness } from './environment.ts';
import { NEVER } from './packages/consent.ts';
import type { ProvideOptions } from './packages/provide.ts';
import { pageEngines } from './page-engines.ts';
import { readResultText } from './result-text.ts';

const schema = z.optional(z.custom<Schema>(isObject));
const texts = z.optional(z.array(z.string()));
const definitionsShape = z.array(
  z.object({
    name: z.optional(z.string()),
    description: z.optional(z.string()),
    inputSchema: schema,
    outputSchema: schema,
    annotations: schema,
    aliases: texts,
    problem: z.optional(z.string()),
    places: z.optional(z.array(z.object({ file: z.string(), line: z.number() }))),
    placeholders: texts,
    hasCode: z.optional(z.boolean()),
    timeoutMs: z.optional(z.number()),
  }),
);

type Read = Result<Definition[], RunError>;
type Options = Pick<ProvideOptions, 'mayDownload' | 'hasNoPackages'>;

/** The tools of one file share one reading, which in Python takes a worker of its own. */
const readings = new WeakMap<Files, Map<string, Promise<Read>>>();

/** The definitions of the tools in a tool's code. Its start-up runs for this, in the sandbox, with nothing granted. */
export function readDefinitions(tool: Tool, mayDownload = NEVER): Promise<Read> {
  return read(tool, { mayDownload });
}

export function previewDefinitions(tool: Tool): Promise<Read> {
  return read(tool, { hasNoPackages: true });
}

async function read(given: Tool, options: Options): Promise<Read> {
  const files = given.files && checkFiles(given.files);
  if (files && !files.ok) return { ok: false, error: { kind: 'unavailable', message: files.error } };
  const tool = { ...given, files: files?.value };
  if (!hasCode(tool)) return { ok: true, value: [] };
  if (fileEntryOf(tool)) return usesFramework(tool) ? readFile(tool, options) : { ok: true, value: [] };
  if (tool.language === 'python') return { ok: true, value: [] };
  const compiled = await compileTool(tool);
  if (!compiled.ok) return compiled;
  if (compiled.value.entry.kind !== 'tool-object') return { ok: true, value: [] };

  const bare = await describe(tool, {}, options);
  const keys = Array.from(codeOf(tool).matchAll(/\benv(?:\.|\[["'])(\w+)/g), ([, key = '']) => key);
  if (bare.ok || bare.error.kind !== 'exception' || keys.length === 0) return bare;
  return describe(tool, unset(keys), options);
}

async function readFile(tool: CodeTool, options: Options): Promise<Read> {
  const { files = {}, startup, packages, lock } = tool;
  const entry = `${fileEntryOf(tool)?.path}:`;
  const key = JSON.stringify([
    entry,
    startup,
    packages,
    lock,
    options.hasNoPackages,
    options.mayDownload === NEVER,
  ]);
  const ofFiles = readings.get(files) ?? new Map<string, Promise<Read>>();
  readings.set(files, ofFiles);
  const known = await ofFiles.get(key)?.catch(() => undefined);
  // Each of the file's tools would wait as long again. Parse, which may download, always tries anew.
  if (known?.ok === false && known.error.kind === 'timeout' && options.mayDownload === NEVER) return known;
  // Without its packages, a reading may lack what a later one has.
  if (known?.ok && definitionFor(tool, known.value) && known.value.some(({ inputSchema }) => inputSchema))
    return known;
  const reading = describeFile(tool, entry, options);
  ofFiles.set(key, reading);
  return reading;
}

async function describeFile(tool: CodeTool, entry: string, options: Options): Promise<Read> {
  const whole = { ...tool, name: 'definitions', entry, hosts: [] };
  const bare = await describe(whole, {}, options);
  const keys = bare.ok && definitionFor(tool, bare.value) ? [] : variablesNeeded(codeOf(tool));
  const withKeys = keys.length > 0 ? await describe(whole, unset(keys), options) : bare;
  return withKeys.ok && (!bare.ok || withKeys.value.length > bare.value.length) ? withKeys : bare;
}

/** Start-up often refuses to go on without its keys. */
function unset(keys: string[]): JsonObject {
  return Object.fromEntries(keys.map((key) => [key, 'unset']));
}

async function describe(tool: CodeTool, env: JsonObject, options: Options): Promise<Read> {
  const names = { toolName: tool.name, inputNames: [], metadataNames: [] };
  const job = {
    ...names,
    entryPoint: entryPointOf(tool),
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
  const { outcome } = await pageEngines.run(tool, job, '{}', { limits, memory, http, ...options });
  const output = outcome.ok ? readResultText(outcome.output, 'definition') : outcome;
  if (!output.ok) return { ok: false, error: output.error };
  const { data } = definitionsShape.safeParse(output.value);
  return data
    ? { ok: true, value: data }
    : { ok: false, error: { kind: 'output', message: 'The definition cannot be read.' } };
}
