import { expect, test, vi } from 'vitest';
import { conversationCaller } from '../../src/agent/caller.ts';
import { emptyEnvironment } from '../../src/call/environment.ts';
import { js } from '../support/tools.ts';

// Stands in for a tool that adds one to a count in the context.
vi.mock('../../src/call/batch.ts', () => ({
  async callAsModel(_tool, _text, { context: { count = 0 } }, { onEffects }) {
    await Promise.resolve();
    onEffects({ context: { count: count + 1 }, writes: [] });
    return count + 1;
  },
}));

test.each(['context', 'ctx'])('calls that are made together and use %s take turns', async (name) => {
  const tool = js(`function execute(input, ${name}) { ${name}.count++ }`);
  const makeCall = conversationCaller([tool], emptyEnvironment());
  expect(await Promise.all([makeCall({ tool }), makeCall({ tool })])).toEqual([1, 2]);
});
