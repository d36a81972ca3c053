// The process that makes one run of a JavaScript tool.
import { runInThisContext } from 'node:vm';
import type { AskMemory } from '../../../runtime/javascript/memory.ts';
import { runProgram, type LoadedProgram } from '../../../runtime/javascript/run.ts';
import { NEVER_SETTLES, warningsBeside } from '../../../sandbox/failures.ts';
import { usesZod } from '../../../tool/argument-checker.ts';
import { codeOf } from '../../../tool/files.ts';
import type { RunError } from '../../../tool/types.ts';
import type { LinkedProgram, SentRequest, ToolJob, ToolSetup } from '../../core/engines.ts';
import { receive, send } from '../channel.ts';
import { checkedFetch } from './checked-requests.ts';
import { TOOL_FILE, describeError } from './errors.ts';
import { fixClock, seedRandomness } from './fixtures.ts';
import { installGlobals } from './globals.ts';
import { provideModules } from './modules.ts';
import { supplyNewerBuiltIns } from './newer-built-ins.ts';
import { moduleSource, provideFiles, readBundle } from './project.ts';
import { recordedFetch } from './recorded-fetch.ts';

const setup = receive() as ToolSetup & { program: LinkedProgram };
const { program, files = {}, isTesting, checksRequests } = setup;
const bundle = readBundle(program.bundlePath);
const code = codeOf(setup) + (bundle?.script ?? '');
supplyNewerBuiltIns(code);
await provideModules(
  code,
  usesZod(setup) || bundle?.needsZod === true,
  isTesting,
  checksRequests ? check : undefined,
);
provideFiles(files, bundle);
send({ type: 'ready' });

const { id, job: sent } = receive() as { id: number; job: ToolJob };
const { job, argumentsText } = sent;
const warnings: string[] = [];
/** The arguments as the tool's own Zod schema gave them. */
let parsed: string | undefined;
const exit: (code: number) => never = process.exit.bind(process);

function ask(question: object): unknown {
  send({ type: 'question', id, number: 0, question });
  return (receive() as { answer: unknown }).answer;
}

function check(request: SentRequest): void {
  ask({ check: request });
}

function finish(outcome: object): never {
  send({ type: 'result', id, result: { ...outcome, arguments: parsed } });
  exit(0);
}

function fail(error: RunError): never {
  finish({ ok: false, error, warnings: warningsBeside(error, warnings) });
}

function load(): LoadedProgram {
  try {
    return runInThisContext(program.code, { filename: TOOL_FILE }) as LoadedProgram;
  } catch (error) {
    fail({ ...describeError(error), kind: 'syntax' });
  }
}

process.on('uncaughtException', (error) => fail(describeError(error)));
// The calling rules warn of those that matter.
process.on('unhandledRejection', () => undefined);
process.on('beforeExit', () => fail(NEVER_SETTLES));

installGlobals(job.env, (event) => send({ type: 'event', id, event }));
seedRandomness(job.random);
if (job.now !== undefined) fixClock(job.now);
if (isTesting) globalThis.fetch = recordedFetch((http) => ask({ http }));
if (checksRequests) globalThis.fetch = checkedFetch(check);

const askMemory: AskMemory = (memory) => ask({ memory }) as ReturnType<AskMemory>;
const modules = moduleSource({ files, modules: program.modules });
const input = JSON.parse(argumentsText) as Record<string, unknown>;
runProgram(
  load(),
  { ...job, ...program },
  input,
  { askMemory, modules },
  warnings,
  (text) => (parsed = text),
).then(
  (texts) => finish({ ok: true, ...texts, warnings }),
  (thrown: unknown) => fail(describeError(thrown)),
);
