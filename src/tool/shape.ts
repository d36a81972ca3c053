import * as z from 'zod/mini';
import { LIMIT_RANGES, MAX_TOOLS_IN_FILE } from './limits.ts';
import { NAME_PATTERN } from './name.ts';

const anyObject = z.record(z.string(), z.unknown());
const texts = z.array(z.string());

function documented<Shape extends z.ZodMiniType>(description: string, shape: Shape): Shape {
  return shape.check(z.describe(description));
}

function optional<Shape extends z.ZodMiniType>(description: string, shape: Shape): z.ZodMiniOptional<Shape> {
  return documented(description, z.optional(shape));
}

function within({ min, max }: { min: number; max: number }, unit: string): z.ZodMiniOptional {
  const error = `must be from ${min} to ${max} ${unit}`;
  return z.optional(z.number().check(z.minimum(min, { error }), z.maximum(max, { error })));
}

const output = z.looseObject({
  name: z.string(),
  type: z.optional(z.string()),
  path: z.optional(z.string()),
  route: z.optional(z.enum(['agent', 'artifacts', 'both'])),
});

const variable = z.looseObject({
  name: z.string(),
  description: z.optional(z.string()),
  secret: z.optional(z.boolean()),
  required: z.optional(z.boolean()),
  default: z.optional(z.unknown()),
});

const store = z.looseObject({
  name: z.string(),
  scope: z.optional(z.enum(['session', 'user', 'app'])),
  schema: z.optional(anyObject),
});

const test = z.looseObject({
  name: z.optional(z.string()),
  arguments: z.optional(z.unknown()),
  fixtures: z.optional(anyObject),
  expect: z.optional(anyObject),
});

const files = optional(
  "The project's files that are used, by path: each a list of lines, one string, or base64.",
  z.record(z.string(), z.union([z.string(), texts, z.object({ base64: z.string() })])),
);

const packageKeys = z.record(z.string(), z.string());

const lock = z.looseObject({
  platform: z.string(),
  imports: packageKeys,
  tags: z.optional(packageKeys),
  packages: z.record(z.string(), z.looseObject({ hash: z.string(), dependencies: z.optional(packageKeys) })),
});

/** The tool file. Fields are written in the order that they have here. */
export const toolShape = z.looseObject({
  formatVersion: documented('The version of this file format.', z.literal(1)),
  name: documented('What a model calls the tool.', z.string().check(z.regex(NAME_PATTERN))),
  description: optional('What a model reads to choose the tool.', z.string()),
  inputSchema: documented(
    'A JSON Schema (2020-12 or draft-07) of the arguments, which are one object.',
    z.looseObject({ type: z.optional(z.literal('object')) }),
  ),
  outputSchema: optional('A JSON Schema of the result.', anyObject),
  annotations: optional('Hints for clients, as in MCP.', anyObject),
  language: optional(
    'Left out in a definition that has no code yet.',
    z.enum(['javascript', 'typescript', 'python', 'instruction']),
  ),
  source: optional(
    'The code, as a list of lines or as one string.',
    z.union([texts, z.string()], { error: 'must be a list of lines, or one string' }),
  ),
  entry: optional(
    'The function to call, or Class.method. With no source, path:name in one of the files.',
    z.string(),
  ),
  startup: optional(
    "The file that starts the program, if that is not the entry's, or path:function.",
    z.string(),
  ),
  server: optional(
    'For a tool with no code: the MCP server that has it, by url or by the name of a stdio server.',
    z.looseObject({
      url: z.optional(z.string()),
      headers: z.optional(z.record(z.string(), z.string())),
      name: z.optional(z.string()),
      tool: z.optional(z.string()),
    }),
  ),
  metadataInputs: optional('Variable names, each with its metadata key.', z.record(z.string(), z.string())),
  outputs: optional('Named parts of the result, and where each goes.', z.array(output)),
  outputInArtifacts: optional('Also sends the whole result to the artifacts.', z.boolean()),
  batch: optional('Lets a model send a list of calls at once.', z.boolean()),
  limits: optional(
    'Time and memory for one run.',
    z.looseObject({
      timeoutMs: within(LIMIT_RANGES.timeoutMs, 'ms'),
      memoryMb: within(LIMIT_RANGES.memoryMb, 'MB'),
    }),
  ),
  variables: optional('What the tool reads from env.', z.array(variable)),
  namespaces: optional('Variable namespaces that the tool asks for beside Default.', texts),
  stores: optional('The memory stores that the tool uses.', z.array(store)),
  hosts: optional('Hosts that the tool asks to reach.', texts),
  packages: optional('npm ranges or Python requirements, beyond those that its imports imply.', texts),
  lock: optional('The version and hash of each package, as last resolved. Toolwright writes it.', lock),
  tests: optional('Saved calls, each with what is expected of it.', z.array(test)),
  parsed: optional(
    'What the code or the server said when it was last read. Toolwright writes it, to tell that from what you wrote.',
    z.looseObject({
      description: z.optional(z.string()),
      inputSchema: z.optional(anyObject),
      outputSchema: z.optional(anyObject),
    }),
  ),
  files,
});

const toolAmongOthers = z.extend(z.partial(toolShape, { formatVersion: true }), {
  attachedFiles: optional('The paths of files that it uses, and that its code does not name.', texts),
});

export const toolFileShape = z.union([
  toolShape,
  z.looseObject({
    formatVersion: z.literal(1),
    name: optional('The name of the project, if the file holds a whole one.', z.string()),
    tools: z.array(toolAmongOthers).check(z.maxLength(MAX_TOOLS_IN_FILE)),
    files,
    documents: optional(
      "The project's suites and procedures, each as the lines of its own file.",
      z.record(z.string(), z.union([z.string(), texts])),
    ),
  }),
]);
