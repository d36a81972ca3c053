// The OpenAI Agents SDK. A run's `.context` is the tool's `context`, over what the code passes to `run`.
import { MaskedError, RuleError } from '../../job.ts';
import { missing, partial, replyAt } from '../entry-point/missing.ts';
import type { Fields, Startup } from '../entry-point/startup.ts';

interface Tool extends Fields {
  name?: string;
  execute: (input: unknown, runContext: object, details: object) => unknown;
  errorFunction?: ((runContext: object, error: unknown) => unknown) | null;
}

const USUAL_FAILURE = 'An error occurred while running the tool. Please try again.';

export function openAiAgents(startup: Startup): Fields {
  let passed: object | undefined;

  function tool(definition: Tool): object {
    async function call(input: unknown): Promise<unknown> {
      const context = passed ? Object.assign(passed, startup.context) : startup.context;
      const runContext = partial(startup, 'runContext', { context });
      try {
        return await definition.execute(input, runContext, { toolCall: { callId: 'call_1' } });
      } catch (error) {
        if (definition.errorFunction === null || error instanceof RuleError) throw error;
        if (!definition.errorFunction) throw new MaskedError(USUAL_FAILURE, { cause: error });
        return definition.errorFunction(runContext, error);
      }
    }
    const name = (definition.name ?? definition.execute.name).replace(/[^a-zA-Z\d]/g, '_');
    const fields = { ...definition, name };
    const handle = { type: 'function', name, description: definition.description };
    startup.register({ handle, fields: () => fields, call });
    return handle;
  }

  function run(_agent: unknown, _input: unknown, { context }: { context?: object } = {}): object {
    const lack = replyAt(startup, 'run');
    if (!startup.isCalling) passed = context;
    return missing(startup, 'run()', lack, { isResult: true });
  }

  return { tool, run, withTrace: (_name: unknown, work: () => unknown) => work() };
}
