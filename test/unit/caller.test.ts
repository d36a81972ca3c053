import { expect, test } from 'vitest';
import { conversationCaller } from '../../src/agent/caller.ts';
import { emptyEnvironment } from '../../src/call/environment.ts';
import { js } from '../support/tools.ts';

/** They stand in for a tool that adds one to a count in the context. */
const engines = {
  validateArguments: async () => ({ ok: true, value: { argumentsText: '{}', warnings: [] }, elapsedMs: 0 }),
  async run(_tool, { context: { count = 0 } }) {
    const context = JSON.stringify({ count: count + 1 });
    const outcome = { ok: true, output: String(count + 1), context, warnings: [] };
    return { outcome, writesText: '[]', logs: [], elapsedMs: 0 };
  },
};

test.each(['context', 'ctx'])('calls that are made together and use %s take turns', async (name) => {
  const tool = js(`function execute(input, ${name}) { ${name}.count++ }`);
  const makeCall = conversationCaller(engines, [tool], emptyEnvironment());
  const request = { tool, argumentsText: '{}' };
  const runs = await Promise.all([makeCall(request), makeCall(request)]);
  expect(runs.map(({ output }) => output)).toEqual([1, 2]);
});
