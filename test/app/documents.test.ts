import { beforeEach, expect, test, vi } from 'vitest';
import { Collection } from '../../src/app/store/collection.svelte.ts';
import { askToDelete } from '../../src/app/tool-actions.ts';
import { keyOf, MemoryBrowser } from '../../src/features/environment/memory-browser.svelte.ts';
import { Suites } from '../../src/features/evaluations/suites.svelte.ts';
import { playgroundOf } from '../../src/features/playground/playground.svelte.ts';
import { journaled, replayDocuments } from '../../src/storage/document-journal.ts';
import { documentTable } from '../../src/storage/document-store.ts';
import { interleavings, newProfile, openTab, settle } from '../support/workspace.ts';

beforeEach(() => newProfile());

/** It was stored before documents had revisions. */
const FIRST = { id: 'a', name: 'Plan', text: 'first' };

async function tabWithPlans() {
  const tab = await openTab();
  const table = documentTable(tab.workspace.connection, 'chats', () => true);
  const plans = new Collection(tab.workspace, { noun: 'plan', table: journaled(table) });
  await plans.load();
  const listed = (items) => items.map(({ name, text }) => `${name}: ${text}`).sort();
  return Object.assign(tab, {
    plans,
    type: (more) => void plans.put({ ...plans.find('a'), text: plans.find('a').text + more }),
    shown: () => listed(plans.all),
    inDatabase: async () => listed(await table.read()),
  });
}

async function twoTabs() {
  const { workspace } = await openTab();
  await workspace.connection.write(['chats'], (transaction) => transaction.objectStore('chats').put(FIRST));
  return [await tabWithPlans(), await tabWithPlans()];
}

test('tabs that take turns, or write the same, make no copy', async () => {
  const [one, other] = await twoTabs();
  for (const tab of [one, other, one, one, other]) {
    for (const mark of '+-') tab.type(mark);
    await settle();
  }
  one.type('same');
  other.type('same');
  await settle();
  expect(await one.inDatabase()).toEqual([`Plan: first${'+-'.repeat(5)}same`]);
});

test('in every order of two tabs’ edits, writes and news, both edits are kept', async () => {
  for (const order of interleavings(
    [([one]) => one.type('mine'), ([one]) => one.step(), ([one]) => one.hear()],
    [([, other]) => other.type('theirs'), ([, other]) => other.step()],
  )) {
    newProfile();
    const tabs = await twoTabs();
    for (const tab of tabs) tab.hold();
    for (const action of order) await action(tabs);
    await settle();
    const stored = await tabs[0].inDatabase();
    expect(['mine', 'theirs'].filter((edit) => !stored.join().includes(edit))).toEqual([]);
    expect(tabs.map((tab) => tab.shown())).toEqual([stored, stored]);
  }
});

test('tabs that go on writing over each other leave one copy each, and spare a copy that was edited', async () => {
  const [one, other] = await twoTabs();
  const overwrite = async (step) => {
    await other.plans.put({ ...FIRST, text: `theirs ${step}` });
    await one.plans.put({ ...FIRST, text: `mine ${step}` });
    await settle();
  };
  for (const step of [1, 2, 3]) await overwrite(step);
  expect(one.shown()).toEqual(['Plan (other tab): mine 2', 'Plan (other tab): theirs 3', 'Plan: mine 3']);

  await one.plans.put({ ...one.plans.all.find(({ text }) => text === 'theirs 3'), text: 'edited' });
  await overwrite(4);
  expect(one.plans.all.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['edited', 'theirs 4', 'mine 4']),
  );
});

test('a deletion and a new document of the same id end as they were asked for, wherever the writes end', async () => {
  const changes = [
    (tab) => tab.type('edited'),
    (tab) => {
      tab.revision = tab.plans.find('a').revision;
      void tab.plans.delete('a');
    },
    (tab) => void tab.plans.load(),
    (tab) => void tab.plans.put({ id: 'a', text: 'again', revision: tab.revision }),
  ];
  const step = (tab) => tab.step();
  for (const order of interleavings(changes, [step, step])) {
    newProfile();
    const [tab] = await twoTabs();
    tab.hold();
    for (const action of order) {
      await action(tab);
      await tab.rest();
    }
    await settle();
    expect([tab.shown(), await tab.inDatabase()]).toEqual([['undefined: again'], ['undefined: again']]);
  }
});

test('a reload at any point of typing loses nothing, and makes no copy', async () => {
  const typing = [...'abc'].map((letter) => (tab) => tab.type(letter));
  const step = (tab) => tab.step();
  for (const order of interleavings(typing, [step, step])) {
    newProfile();
    const [tab] = await twoTabs();
    tab.hold();
    for (const action of order) await action(tab);
    tab.close();
    expect([(await tabWithPlans()).shown(), sessionStorage.length]).toEqual([['Plan: firstabc'], 0]);
  }
});

test('an edit whose replay failed is kept beside later ones', async () => {
  const [tab] = await twoTabs();
  tab.isFull = true;
  tab.type(' waiting');
  await settle();
  await expect(replayDocuments(tab.workspace.connection)).rejects.toThrow();
  tab.isFull = false;
  await tab.plans.put({ ...FIRST, text: 'later' });
  tab.close();
  expect((await tabWithPlans()).shown()).toEqual(['Plan (other tab): later', 'Plan: first waiting']);
});

test('a tab does not read its own write again', async () => {
  const tab = await openTab();
  const table = documentTable(tab.workspace.connection, 'chats', () => true);
  let reads = 0;
  const read = () => table.read().finally(() => reads++);
  const plans = new Collection(tab.workspace, { noun: 'plan', table: { ...table, read } });
  await plans.load();
  await plans.put(FIRST);
  await settle();
  expect(reads).toBe(1);
});

test('a variable that could not be stored is still the one in use, and is stored by a retry', async () => {
  const [tab, other] = [await openTab(), await openTab()];
  const { data, queue } = tab.workspace;
  const variable = { namespace: 'Default', name: 'REGION', value: 'old', secret: false };
  await data.setVariables([variable]);
  tab.isFull = true;
  await data.setVariables([{ ...variable, value: 'new' }]);
  await data.load();
  expect([data.variables, queue.failed]).toMatchObject([[{ value: 'new' }], [{ label: 'a variable' }]]);
  expect(tab.asksBeforeClosing()).toBe(true);

  tab.isFull = false;
  queue.retry();
  await settle();
  expect(other.workspace.data.variables).toMatchObject([{ value: 'new' }]);
});

test('two tabs that edit the metadata and the context keep both', async () => {
  const tabs = [await openTab(), await openTab()];
  const texts = { metadataText: '{"user": 1}', contextText: '{"step": 2}' };
  void tabs[0].workspace.data.editConversation({ metadataText: texts.metadataText });
  void tabs[1].workspace.data.editConversation({ contextText: texts.contextText });
  await settle();
  expect(tabs.map(({ workspace }) => workspace.data.conversation)).toMatchObject([texts, texts]);
});

test('deleting tools names them, and the suites that use them', async () => {
  const tab = await openTab();
  const ids = [await tab.add('first'), await tab.add('second')];
  await Suites.of(tab.workspace).create();
  await askToDelete(tab.workspace, ids, () => undefined);
  expect(tab.workspace.dialog.text).toMatch(
    /^This deletes first and second\. This breaks the suite “New suite”\./,
  );
});

test('an edit that could not be stored does not hide later writes to the same record', async () => {
  const tab = await openTab();
  const { data } = tab.workspace;
  tab.isFull = true;
  await data.editConversation({ metadataText: '{"user": 1}' });
  tab.isFull = false;
  await data.store.startSession();
  await settle();
  expect([data.conversation.metadataText, data.conversation.sessionId === 'first']).toEqual([
    '{"user": 1}',
    false,
  ]);
});

test('a burst of another tab’s edits is read once', async () => {
  const [one, other] = await twoTabs();
  for (const text of 'abcde') await other.plans.put({ ...other.plans.find('a'), text });
  const read = vi.spyOn(one.workspace.connection, 'read');
  await one.hear();
  expect([read.mock.calls, one.shown()]).toEqual([[['chats']], ['Plan: e']]);
});

test.each(['typed', 'deleted'])(
  'on a shared origin, a variable that is %s while a tool declares it secret never stays in the database',
  async (what) => {
    const variable = { namespace: 'Default', name: 'TOKEN', value: 'old-value', secret: false };
    const declare = ({ workbench }) =>
      workbench.current.saved.edit({ variables: [{ name: 'TOKEN', secret: true }] });
    const change = ({ data }) =>
      void (what === 'typed'
        ? data.setVariables([{ ...variable, value: 'new-value' }])
        : data.deleteVariable(variable));
    const step = (_workspace, tab) => tab.step();
    for (const order of interleavings([declare], [change], [step, step])) {
      newProfile('https://someone.github.io/');
      const tab = await openTab();
      const { data } = tab.workspace;
      await data.setVariables([variable]);
      tab.hold();
      for (const action of order) await action(tab.workspace, tab);
      await settle();
      const isTyped = what === 'typed';
      expect(await data.store.variableTable.read()).toMatchObject(
        isTyped ? [{ value: '', secret: true }] : [],
      );
      expect(data.variables).toMatchObject(isTyped ? [{ value: 'new-value' }] : []);
    }
  },
);

test('on a shared origin, the value of a new secret goes to the tab that declared it', async () => {
  newProfile('https://someone.github.io/');
  const [watching, declaring] = [await openTab(), await openTab()];
  await watching.workspace.data.setVariables([
    { namespace: 'Default', name: 'GATE', value: 'side', secret: false },
  ]);
  await settle();
  declaring.hold();
  declaring.workspace.workbench.current.saved.edit({ variables: [{ name: 'GATE', secret: true }] });
  await declaring.step();
  await watching.hear();
  await settle();
  expect([watching, declaring].map(({ workspace }) => workspace.data.variables[0].value)).toEqual([
    '',
    'side',
  ]);
});

test('a model or a tab’s secret that Web Storage refuses stays in use, with a warning', async () => {
  newProfile('https://someone.github.io/');
  const { data, models, notices } = (await openTab()).workspace;
  const refusing = vi.spyOn(Object.getPrototypeOf(localStorage), 'setItem').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError');
  });
  models.save({ provider: 'openai', name: 'm', baseUrl: 'https://models.test/v1', service: 'Other' });
  await data.setVariables([{ namespace: 'Default', name: 'TOKEN', value: 'sesame', secret: true }]);
  refusing.mockRestore();
  expect([models.default.name, data.variables[0].value]).toEqual(['m', 'sesame']);
  expect(notices.all.map(({ text }) => text)).toEqual([
    expect.stringContaining('lose this change to your models'),
    expect.stringContaining('lose this change to your secrets'),
  ]);
});

test('the browser asks before a reload would lose typed text, and an older text does not come back', async () => {
  const tab = await openTab();
  const { typed } = tab.workspace;
  typed.set('message', 'older');
  expect(tab.asksBeforeClosing()).toBe(false);
  const refusing = vi.spyOn(Object.getPrototypeOf(localStorage), 'setItem').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError');
  });
  typed.set('message', 'newer');
  refusing.mockRestore();
  expect([typed.get('message'), tab.asksBeforeClosing()]).toEqual(['newer', true]);
  expect((await openTab()).workspace.typed.get('message')).toBe('');
  typed.set('message', '');
  expect(tab.asksBeforeClosing()).toBe(false);
});

test('text that was typed for a store or a conversation goes with it', async () => {
  const { workspace } = await openTab();
  const address = { scope: 'app', owner: '', name: 'cart' };
  const keys = [keyOf(address), 'message:gone', 'result:gone:1', 'message:kept'];
  for (const key of keys) workspace.typed.set(key, 'typed');
  await new MemoryBrowser(workspace).clear([address]);
  await playgroundOf(workspace).delete('gone');
  expect(keys.map((key) => workspace.typed.get(key))).toEqual(['', '', '', 'typed']);
});
