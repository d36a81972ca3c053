import type { Outcome } from '../../runtime/job.ts';
import { MB } from '../../tool/limits.ts';
import type { SandboxJob } from '../execute.ts';
import { OUT_OF_MEMORY, STACK_OVERFLOW, failure, isStackOverflow } from '../failures.ts';
import type { Services } from '../serve-run.ts';
import type { JavaScriptWork } from './client.ts';
import type { Engine } from './engine.ts';
import type { GuestMessage } from './protocol.ts';

/** Runs one job on a clean engine, to its outcome. The page ends a run that takes too long. */
export async function runInEngine(
  engine: Engine,
  work: SandboxJob<JavaScriptWork>,
  services: Services,
): Promise<Outcome> {
  engine.memory.limitBytes = work.memoryMb * MB;
  try {
    const outcome = await new EventLoop(engine, services).run(work);
    if (outcome.ok || !engine.memory.isExhausted) return outcome;
    return { ...outcome, error: { ...outcome.error, ...OUT_OF_MEMORY } };
  } catch (error) {
    engine.markBroken();
    if (engine.memory.isExhausted) return failure(OUT_OF_MEMORY);
    if (isStackOverflow(error)) return failure(STACK_OVERFLOW);
    throw error;
  }
}

class EventLoop {
  readonly #engine: Engine;
  readonly #services: Services;
  /** When each timer is due. */
  readonly #timers = new Map<number, number>();
  #outcome: Outcome | undefined;

  constructor(engine: Engine, services: Services) {
    this.#engine = engine;
    this.#services = services;
    engine.host = (message, payload) =>
      JSON.stringify(this.#answer(JSON.parse(message) as GuestMessage, payload) ?? null);
  }

  async run({ job: { code, ...job }, argumentsText }: SandboxJob<JavaScriptWork>): Promise<Outcome> {
    this.#engine.start(code, JSON.stringify(job), argumentsText);
    // The bindings do not check that their own allocations succeed.
    if (this.#engine.memory.isExhausted) throw new RangeError('The job does not fit in memory');

    while (!this.#outcome) {
      if (this.#engine.hasPendingJobs) await this.#engine.runJobs();
      else if (this.#timers.size > 0) await this.#fireNextTimer();
      else
        return failure({
          kind: 'exception',
          message: 'The code awaits a promise that nothing is left to settle.',
        });
    }
    return this.#outcome;
  }

  async #fireNextTimer(): Promise<void> {
    const [id, due] = [...this.#timers].reduce((first, other) => (other[1] < first[1] ? other : first));
    const wait = Math.ceil(due - performance.now());
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    this.#timers.delete(id);
    this.#engine.fireTimer(id);
  }

  #answer(message: GuestMessage, payload = ''): unknown {
    if (this.#outcome) return undefined;
    switch (message.type) {
      case 'log':
        return this.#services.log(message.level, message.message);
      case 'memory':
        return this.#services.memory.answer(message.request);
      case 'parse-url':
        return URL.canParse(message.text) ? partsOf(new URL(message.text)) : null;
      case 'decode-base64':
        return decodeBase64(message.text);
      case 'set-timer':
        this.#timers.set(message.id, performance.now() + message.delay);
        break;
      case 'clear-timer':
        this.#timers.delete(message.id);
        break;
      case 'succeeded':
        this.#outcome = { ok: true, output: payload, context: message.context, warnings: message.warnings };
        break;
      case 'failed':
        this.#outcome = { ok: false, error: message.error, warnings: message.warnings };
    }
    return undefined;
  }
}

function partsOf({ href, protocol, hostname }: URL): object {
  return { href, protocol, hostname };
}

function decodeBase64(text: string): string | null {
  try {
    return atob(text);
  } catch {
    return null;
  }
}
