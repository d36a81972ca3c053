import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assistantMessage, userMessage } from '../../src/agent/messages.ts';
import { forcedToolId } from '../../src/features/playground/forced-tool.ts';
import { openStepOf, withTurnClosed, withoutBrokenReply } from '../../src/features/playground/interrupted.ts';
import { checkedIn } from '../../src/features/playground/offer.ts';
import { conflictsIn, undone, withWrite } from '../../src/features/playground/state-changes.ts';
import { lastingEffects, undoMemory, withoutLastTurn } from '../../src/features/playground/undo-turn.ts';
import { DataStore } from '../../src/storage/data-store.ts';
import { emptyDatabase } from '../support/storage.ts';

const ran = (more = {}) => ({ ok: true, forModel: 'Paid.', requests: [], ...more });
const callOf = (id, more = {}) => ({ id, name: 'shop.pay', argumentsText: '{"n": 1}', ...more });

function chatWith(step, turn = {}) {
  const steps = [{ text: '', calls: [], ...step }];
  return {
    contextText: '{}',
    messages: [userMessage('Go.')],
    turns: [{ prompt: 'Go.', start: 0, steps, ...turn }],
  };
}

describe('a turn that broke off', () => {
  const calls = [callOf('a', { run: ran() }), callOf('b'), callOf('c', { awaitsApproval: true })];

  test('a new prompt follows the results so far, and says what became of the other calls', () => {
    const closed = withTurnClosed(chatWith({ calls }));
    const [, reply, results] = closed.messages;
    expect(reply.content[0]).toEqual({
      type: 'tool-call',
      toolCallId: 'a',
      toolName: 'shop_pay',
      input: { n: 1 },
    });
    expect(results.content.map(({ output }) => output.value)).toEqual([
      'Paid.',
      expect.stringContaining('not known whether it took effect'),
      expect.stringContaining('was not made'),
    ]);
    expect(openStepOf(closed)).toBeUndefined();
    expect(withTurnClosed(closed)).toEqual(closed);
  });

  test('Continue keeps the calls, and the reply as the provider signed it', () => {
    const message = { role: 'assistant', content: [{ type: 'reasoning', text: 'Signed.' }] };
    expect(openStepOf(withoutBrokenReply(chatWith({ calls, message })))).toEqual({ message, calls });
  });

  test('text that was shown is sent once before a new prompt, and is replaced by Continue', () => {
    const closed = withTurnClosed(withTurnClosed(chatWith({ text: 'One, two' })));
    expect(closed.messages).toEqual([userMessage('Go.'), assistantMessage('One, two')]);
    expect(withoutBrokenReply(closed)).toMatchObject({
      messages: [userMessage('Go.')],
      turns: [{ steps: [] }],
    });
  });
});

describe('undoing a turn', () => {
  const changeOf = (...states) =>
    states.reduce((changes, [before, after]) => withWrite(changes, { before, after }), [])[0];

  test('any series of writes is undone', () => {
    const record = fc.dictionary(fc.constantFrom('a', 'b', 'constructor'), fc.constantFrom(1, 2, null, [1]), {
      noNullPrototype: true,
    });
    const law = fc.property(fc.array(fc.option(record, { nil: undefined }), { minLength: 2 }), (states) => {
      const writes = states.slice(1).map((after, index) => [states[index], after]);
      const stored = JSON.parse(JSON.stringify(changeOf(...writes)));
      expect(conflictsIn(states.at(-1), stored)).toEqual([]);
      expect(undone(states.at(-1), stored)).toEqual(states[0]);
    });
    fc.assert(law, { seed: 1, numRuns: 500 });
  });

  test.each([
    ['another field', { n: 2, m: 2, other: 1 }, { n: 1, other: 1 }, []],
    ['the same field', { n: 3, m: 2 }, { n: 3 }, ['n']],
    ['nothing, by deleting the store', undefined, undefined, ['n']],
  ])('someone else has since written %s', (_, now, restored, conflicts) => {
    const change = changeOf([{ n: 1 }, { n: 2, m: 2 }]);
    expect(undone(now, change)).toEqual(restored);
    expect(conflictsIn(now, change).map(({ key }) => key)).toEqual(conflicts);
  });

  test("someone else's write between two calls is not undone with them", () => {
    const change = changeOf([{ n: 0 }, { n: 1 }], [{ n: 2 }, { n: 3 }]);
    expect(undone({ n: 3 }, change)).toEqual({ n: 3 });
    expect(conflictsIn({ n: 3 }, change)).toHaveLength(1);
  });

  test('each store is put back at its own address, and the context too', async () => {
    const store = new DataStore(await emptyDatabase());
    const [ada, bob] = ['ada', 'bob'].map((owner) => ({ scope: 'user', owner, name: 'cart' }));
    await store.update([ada, bob].map((address) => ({ address, change: () => ({ n: 1 }) })));
    const changes = [
      { address: ada, after: { n: 1 } },
      { before: {}, after: { n: 1 } },
    ].reduce(withWrite, []);
    const chat = { ...chatWith({}, { changes }), contextText: '{"n": 1, "typed": true}' };
    expect(await lastingEffects(chat, store)).toEqual([]);
    await undoMemory(chat, store);
    expect(await store.memory()).toEqual([{ ...bob, record: { n: 1 } }]);
    expect(JSON.parse(withoutLastTurn(chat).contextText)).toEqual({ typed: true });
  });

  const requesting = (method) => ({
    run: ran({ requests: [{ method, url: 'https://shop.example/pay?n=1' }] }),
  });
  test.each([
    [requesting('GET'), []],
    [requesting('POST'), ['The tool shop.pay made a POST request to shop.example.']],
    [{ awaitsApproval: true }, []],
    [{}, [expect.stringContaining('interrupted')]],
    [{ run: ran(), changed: { context: [], stores: ['cart'] } }, [expect.stringContaining('not kept')]],
  ])('what cannot be undone is named: %#', async (call, effects) => {
    expect(await lastingEffects(chatWith({ calls: [callOf('a', call)] }))).toEqual(effects);
  });
});

describe('several tools that a prompt asks for', () => {
  const step = (toolId, kind, more) => ({ calls: [{ toolId, run: { error: kind && { kind } }, ...more }] });

  test.each([
    ['the first at first', [], 'a'],
    ['the second after the first', [step('a')], 'b'],
    ['none after invalid arguments', [step('a', 'arguments')], undefined],
    ['none after an exception', [step('a', 'exception')], undefined],
    ['none after a failed item', [step('a', undefined, { failedItems: 1 })], undefined],
    ['the second after a correction', [step('a', 'arguments'), step('a')], 'b'],
    ['the second after a declined call', [step('a', 'cancelled')], 'b'],
    ['the second if the first was ignored', [{ ...step('c'), forcedToolId: 'a' }], 'b'],
  ])('%s', (_, steps, forced) => {
    expect(forcedToolId(['a', 'b'], steps)).toBe(forced);
  });
});

describe('tools that nobody has ticked', () => {
  const library = (length) => Array.from({ length }, (_, id) => ({ id: `${id}`, status: 'published' }));

  test('are not offered in place of a deleted procedure', () => {
    expect(checkedIn(library(2), { procedureId: 'deleted' }, ['0'])).toEqual([]);
  });

  test('stay in a conversation when the library outgrows the default', () => {
    expect(checkedIn(library(21), {}, ['0', '1'])).toEqual(['0', '1']);
    expect(checkedIn(library(21), {})).toEqual([]);
  });
});
