import type { Definition, Program, ProgramHooks } from '../../tool/program.ts';
import { RuleError, type Job } from '../job.ts';
import { Arguments } from './arguments.ts';
import { bind, inputValue, type Scope } from './binding.ts';
import { Context } from './context.ts';
import { Launch } from './entry-point/launch.ts';
import { Startup } from './entry-point/startup.ts';
import { functionEntry, resolveEntry, type Entry } from './entry.ts';
import { lastYielded } from './generators.ts';
import { Loader, provideRequire, type ModuleSource } from './loader.ts';
import { createMemory, type AskMemory } from './memory.ts';
import { toJsonText } from './result.ts';
import { definitionOf, schemaOf } from './tool-object.ts';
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
  if (!['tool-object', 'file'].includes(job.entry.kind) || job.givesOwnResult) given.checkBySchema();

  const context = new Context(job.context, warnings);
  const memory = createMemory(askMemory, job.resultLimits, warnings);
  const startup = job.entryPoint && new Startup(context.current, warnings, job.onlyDescribes === true);
  const loader = new Loader(modules, job, context, { memory, env: job.env }, startup);
  provideRequire(loader);
  const finish = async (result: unknown): Promise<{ output: string; context: string }> => ({
    output: toJsonText(await lastYielded(await result), 'result', job.resultLimits, warnings),
    context: toJsonText(context.current, 'context', job.resultLimits, warnings),
  });

  if (startup && job.entryPoint && job.entry.kind === 'file') {
    const launch = new Launch(job.entryPoint, job.entry, loader, startup);
    const plan = { path: job.entryPoint.name.split('.'), parameters: job.entry.parameters };
    const scope = { input, context: context.current, inputNames: job.inputNames, variables: {} };
    const callDeclared = (found: unknown): unknown =>
      callFunction(functionEntry(plan, found), scope, warnings);
    return finish(job.onlyDescribes ? launch.describe() : launch.call(given, callDeclared));
  }

  const topLevel = new TopLevel(context, loader.hooksFor(''), (reason) => warnOfRejection(reason, warnings));
  const scope = { input, ...loader.scopeFor('') };

  const inputs = job.variables.map(([, name]) => inputValue(input, name));
  const running = program(topLevel, scope, ...inputs)();
  const result = job.onlyDescribes
    ? describe(running, topLevel)
    : running.then((returned) => (topLevel.ending ? callEntry(topLevel, job, given, warnings) : returned));
  return finish(result);
}

function callFunction(entry: Entry, scope: Scope, warnings: string[]): unknown {
  const { values, unfilled } = bind(entry.name, entry.parameters, scope);
  for (const name of unfilled)
    warnings.push(`The parameter "${name}" of ${entry.name}() got no value: no input has that name.`);
  return entry.callee.apply(entry.owner?.(), values);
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
  const schema = entry?.toolObject && schemaOf(entry.toolObject);
  if (!schema) given.checkBySchema();
  if (entry) {
    const replay = topLevel.lastCallOf(entry.callee);
    if (replay) return replay();
    if (entry.toolObject) {
      const values = schema ? await given.checkWith(schema) : given.input;
      return entry.callee.call(entry.owner?.(), values, topLevel.context.current);
    }
    const scope = {
      input: given.input,
      context: topLevel.context.current,
      inputNames: job.inputNames,
      variables: topLevel.ending?.variables ?? {},
    };
    return callFunction(entry, scope, warnings);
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
