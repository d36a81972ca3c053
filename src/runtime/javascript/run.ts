import type { Definition, Program, ProgramHooks } from '../../tool/program.ts';
import { RuleError, type Job } from '../job.ts';
import { Arguments } from './arguments.ts';
import { bind, inputValue } from './binding.ts';
import { Context } from './context.ts';
import { resolveEntry } from './entry.ts';
import { lastYielded } from './generators.ts';
import { Loader, provideRequire, type ModuleSource } from './loader.ts';
import { createMemory, type AskMemory } from './memory.ts';
import { toJsonText } from './result.ts';
import { definitionOf, zodSchemaOf } from './tool-object.ts';
import { TopLevel } from './top-level.ts';

export interface JavaScriptJob extends Job {
  variables: Program['variables'];
  entry: Program['entry'];
  givesOwnResult: boolean;
  /** Why a package could not be had, by specifier. The code may do without it, so that alone fails no run. */
  missing: Record<string, string>;
}

/** What an engine lends a run. */
export interface Host {
  askMemory: AskMemory;
  modules: ModuleSource;
}

/** What `Program.code` evaluates to. */
export type LoadedProgram = (
  hooks: ProgramHooks,
  scope: object,
  ...inputs: unknown[]
) => () => Promise<unknown>;

const MAX_WARNINGS = 20;

/**
 * Runs a program by the calling rules. It throws what the tool throws, or a `RuleError`.
 * `onParsed` hears the arguments, as JSON text, that Zod gave.
 */
export async function runProgram(
  program: LoadedProgram,
  job: JavaScriptJob,
  input: Record<string, unknown>,
  { askMemory, modules }: Host,
  warnings: string[],
  onParsed?: (text: string) => void,
): Promise<{ output: string; context: string }> {
  const given = new Arguments(input, job, warnings, onParsed);
  // No code runs on faulty arguments, unless a tool object may yet check them.
  if (job.entry.kind !== 'tool-object' || job.givesOwnResult) given.checkBySchema();

  const context = new Context(job.context, warnings);
  const memory = createMemory(askMemory, job.resultLimits, warnings);
  const loader = new Loader(modules, job.missing, context, { memory, env: job.env });
  provideRequire(loader);
  const topLevel = new TopLevel(context, loader.hooksFor(''), (reason) => warnOfRejection(reason, warnings));
  const scope = { input, ...loader.scopeFor('') };

  const inputs = job.variables.map(([, name]) => inputValue(input, name));
  const running = program(topLevel, scope, ...inputs)();
  const result = job.onlyDescribes
    ? describe(running, topLevel)
    : running.then((returned) => (topLevel.ending ? callEntry(topLevel, job, given, warnings) : returned));
  return {
    output: toJsonText(await lastYielded(await result), 'result', job.resultLimits, warnings),
    context: toJsonText(context.current, 'context', job.resultLimits, warnings),
  };
}

function warnOfRejection(reason: unknown, warnings: string[]): void {
  const warning = `A promise that nothing awaited was rejected: ${String(reason)}`;
  if (warnings.length < MAX_WARNINGS && !warnings.includes(warning)) warnings.push(warning);
}

/** What fails after the tools are defined, such as a demo that needs a key, does not spoil their definitions. */
async function describe(running: Promise<unknown>, { toolObjects }: TopLevel): Promise<Definition[]> {
  try {
    await running;
  } catch (error) {
    if (toolObjects.length === 0) throw error;
  }
  return toolObjects.map(definitionOf);
}

async function callEntry(
  topLevel: TopLevel,
  job: JavaScriptJob,
  given: Arguments,
  warnings: string[],
): Promise<unknown> {
  // A closing `(async () => { ... })()` may be yet to call the entry function.
  const lastValue = await topLevel.lastStatement?.value;

  const entry = resolveEntry(job.entry, topLevel, job.toolName);
  const schema = entry?.toolObject && zodSchemaOf(entry.toolObject);
  if (!schema) given.checkBySchema();
  if (entry) {
    const replay = topLevel.lastCallOf(entry.callee);
    if (replay) return replay();
    if (entry.toolObject) {
      const values = schema ? await given.parseWith(schema) : given.input;
      return entry.callee.call(entry.owner?.(), values, topLevel.context.current);
    }
    const scope = {
      input: given.input,
      context: topLevel.context.current,
      inputNames: job.inputNames,
      variables: topLevel.ending?.variables ?? {},
    };
    const { values, unfilled } = bind(entry.name, entry.parameters, scope);
    for (const name of unfilled) {
      warnings.push(`The parameter "${name}" of ${entry.name}() got no value: no input has that name.`);
    }
    return entry.callee.apply(entry.owner?.(), values);
  }
  if (job.entry.kind === 'ambiguous') {
    const names = job.entry.names.join(', ');
    throw new RuleError(
      'unavailable',
      `Any of these could be the function to call: ${names}. Name one of them main, or set the entry function.`,
    );
  }
  if (topLevel.lastStatement) return lastValue;
  warnings.push('The code gave no result. Return a value at the top level, or define a function named main.');
  return null;
}
