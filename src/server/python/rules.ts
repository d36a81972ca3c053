// The rules as Python calls them, in QuickJS. Its other side is toolwright_server/rules.py.
import './web-apis.ts';
import { readyValidator } from '../../sandbox/validator/validate.ts';
import type { DefaultCaller } from '../core/callers.ts';
import { useHost, type Host, type ProcessRequest } from '../core/host.ts';
import type { CallRequest } from '../core/callers.ts';
import { runSavedTests } from '../core/saved-tests.ts';
import { ToolService } from '../core/service.ts';
import { callback, forget, heard, python } from './bridge.ts';

let service: ToolService;
let validate: ReturnType<typeof readyValidator> | undefined;
const calls = new Map<number, AbortController>();

function start({ role, environment, onLine, onExit }: ProcessRequest): ReturnType<Host['start']> {
  const id = callback((line: string | null, cause: string) => (line === null ? onExit(cause) : onLine(line)));
  python('start', id, role, environment);
  return {
    send: (line) => void python('send', id, line),
    stop() {
      forget(id);
      python('stop', id);
    },
  };
}

function tryLock(path: string): ReturnType<Host['tryLock']> {
  return new Promise((resolve) => {
    const lock = python('try_lock', path);
    resolve(lock === null ? undefined : () => void python('unlock', lock));
  });
}

const OPERATIONS = {
  connect(isTesting: boolean, environment: Host['environment']) {
    useHost({
      runs: 'python',
      isTesting,
      environment,
      start,
      tryLock,
      toolFiles: () => python('tool_files') as string[],
      readFile: (path) => python('read_file', path) as string | null,
      writeFile: (path, text) => void python('write_file', path, text),
      randomId: () => python('random_id') as string,
      encrypt: (key, text) => python('encrypt', key, text) as string,
      decrypt: (key, token) => python('decrypt', key, token) as string | null,
      log: (line) => void python('log', line),
    });
  },
  test: (names: string[]) => runSavedTests(names, (line) => void python('report', line)),
  open: async (defaults: DefaultCaller) => void (service = await ToolService.open(defaults)),
  list: () => wellFormed(service.list()),
  async call(number: number, request: CallRequest) {
    const controller = new AbortController();
    calls.set(number, controller);
    return wellFormed(await service.call(request, controller.signal).finally(() => calls.delete(number)));
  },
  cancel: (number: number) => calls.get(number)?.abort(),
  heard,
};

/** The SDK cannot send half of a surrogate pair, which is all that `JSON.stringify` writes as \ud…. */
function wellFormed(value: object): unknown {
  const escapes = /\\\\|\\ud[89a-f]\w\w/g;
  return JSON.parse(
    JSON.stringify(value).replace(escapes, (found) => (found === '\\\\' ? found : '\\ufffd')),
  );
}

/** Takes `[number, operation, values]`. With a number, Python is told the outcome. */
export function perform(text: string): void {
  const [number, operation, values] = JSON.parse(text) as [number | null, keyof typeof OPERATIONS, never[]];
  const operations: Record<typeof operation, (...values: never[]) => unknown> = OPERATIONS;
  new Promise((resolve) => resolve(operations[operation](...values))).then(
    (value) => number !== null && python('settle', number, value, null),
    (error: unknown) => python('settle', number, null, (error as Error).message),
  );
}

/** For a checker's process: takes a line of the worker protocol, and gives the answer to it. */
export function check(line: string): string {
  const { id, job } = JSON.parse(line) as { id?: number; job?: Parameters<NonNullable<typeof validate>>[0] };
  validate ??= readyValidator();
  return JSON.stringify(job ? { type: 'result', id, result: validate(job) } : { type: 'ready' });
}
