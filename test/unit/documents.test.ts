import { expect, test } from 'vitest';
import { DocumentStore } from '../../src/storage/document-store.ts';
import { emptyDatabase } from '../support/storage.ts';

/** Two tabs that have both read one document, which was stored before documents had revisions. */
async function twoTabs() {
  const connection = await emptyDatabase();
  const first = { id: 'a', name: 'Plan', text: 'first' };
  await connection.write(['chats'], (transaction) => transaction.objectStore('chats').put(first));
  const [one, other] = [0, 1].map(() => new DocumentStore(connection, 'chats', () => true));
  const stored = async () => (await one.all()).map(({ name, text }) => `${name}: ${text}`).sort();
  return { one, other, first, stored };
}

test('tabs that take turns, or write the same, make no copy', async () => {
  const { one, other, first, stored } = await twoTabs();
  const copies = [await one.put({ ...first, text: '1' }), await one.put({ ...first, text: '2' })];
  for (const tab of [other, one, one, other]) {
    const [latest] = await tab.all();
    for (const mark of '+-') copies.push(await tab.put({ ...latest, text: latest.text + mark }));
  }
  copies.push(await one.put({ ...first, text: '2----' }));
  expect(copies).not.toContain(true);
  expect(await stored()).toEqual(['Plan: 2----']);
});

test('a write that missed the edit of another tab keeps that as a copy', async () => {
  const { one, other, first, stored } = await twoTabs();
  await other.put({ ...first, text: 'theirs' });
  expect(await one.put({ ...first, text: 'mine' })).toBe(true);
  expect(await stored()).toEqual(['Plan (other tab): theirs', 'Plan: mine']);
});

test('tabs that go on writing over each other leave one copy each, and spare a copy that was edited', async () => {
  const { one, other, first, stored } = await twoTabs();
  for (const step of [1, 2, 3]) {
    await other.put({ ...first, text: `theirs ${step}` });
    await one.put({ ...first, text: `mine ${step}` });
  }
  expect(await stored()).toEqual(['Plan (other tab): mine 2', 'Plan (other tab): theirs 3', 'Plan: mine 3']);

  const copy = (await one.all()).find(({ text }) => text === 'theirs 3');
  await one.put({ ...copy, text: 'edited' });
  await other.put({ ...first, text: 'theirs 4' });
  await one.put({ ...first, text: 'mine 4' });
  expect((await one.all()).map(({ text }) => text)).toEqual(
    expect.arrayContaining(['edited', 'theirs 4', 'mine 4']),
  );
});
