import { expect, test } from 'vitest';
import { ToolStore } from '../../src/storage/tool-store.ts';
import { draftOf } from '../../src/tool/draft.ts';
import { offered } from '../../src/tool/offered.ts';
import { replacementFor } from '../../src/tool/redefine.ts';
import { emptyDatabase } from '../support/storage.ts';
import { js } from '../support/tools.ts';

async function storeWith(source) {
  const store = new ToolStore(await emptyDatabase());
  const replace = (next) =>
    store.add([{ draft: draftOf(js(next)), provenance: { kind: 'paste' }, onClash: 'replace' }]);
  const [{ id }] = await replace(source);
  const history = async () => (await store.versions(id)).map(({ tool }) => tool.source);
  return { store, id, replace, history };
}

test('a replaced draft is kept, unless the history has it or nothing changes', async () => {
  const { store, id, replace, history } = await storeWith('published');
  await store.publish(id, js('published'));
  for (const source of ['first', 'first', 'second']) await replace(source);
  expect((await history()).sort()).toEqual(['first', 'published']);
  expect(await store.publish(id, js('second'))).toBe(2);

  await store.delete([id]);
  expect(await history()).toEqual([]);
});

test('the latest 20 replaced drafts are kept', async () => {
  const { replace, history } = await storeWith('0');
  for (let number = 1; number <= 25; number++) await replace(String(number));
  expect(await history()).toEqual(Array.from({ length: 20 }, (_, index) => String(24 - index)));
});

test('a definition keeps the code and tests, and does not wrap a batch twice', () => {
  const mine = js('return n', { n: 'number' }, { batch: true, tests: [{ name: 'one' }] });
  const definition = { formatVersion: 1, ...offered(mine), description: 'New.' };
  expect(replacementFor(mine, definition)).toEqual({ ...mine, description: 'New.' });
  expect(replacementFor(mine, js('return 2'))).toEqual({ ...js('return 2'), tests: mine.tests });
  const tested = js('return 2', {}, { tests: [{ name: 'two' }] });
  expect(replacementFor(mine, tested)).toEqual(tested);
});
