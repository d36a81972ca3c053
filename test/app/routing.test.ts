import { beforeEach, expect, test } from 'vitest';
import { commandsFor } from '../../src/app/commands.ts';
import { interleavings, newProfile, openTab, settle } from '../support/workspace.ts';

beforeEach(() => newProfile());

/** As a browser does it: `popstate` comes at once. */
function followLink(href) {
  history.pushState(null, '', href);
  dispatchEvent(new PopStateEvent('popstate'));
}

test('the first visit names its tool in the URL', async () => {
  const { workbench } = (await openTab()).workspace;
  expect([workbench.current.saved.tool.name, location.hash]).toEqual([
    'split_bill',
    `#/tools/${workbench.toolId}`,
  ]);
});

test('while a tool loads, no command reaches the one before it', async () => {
  const tab = await openTab();
  const { workbench } = tab.workspace;
  const id = await tab.add('next');
  followLink(`#/tools/${id}/tests`);
  expect([workbench.toolId, workbench.tab, workbench.current]).toEqual([id, 'tests', undefined]);
  expect(commandsFor(tab.workspace, {}).delete.isEnabled).toBe(false);
  await workbench.followRoute();
  expect(workbench.current.saved.id).toBe(id);
});

test('the last link wins, wherever a slow write holds up the tools', async () => {
  const links = [({ a }) => `#/tools/${a}`, () => '#/traces/7', ({ b }) => `#/tools/${b}`, () => '#/'];
  const steps = links.map((link) => (ids) => followLink(link(ids)));
  for (const order of interleavings(steps, [({ tab }) => tab.release()])) {
    newProfile();
    const tab = await openTab();
    const [a, b] = [await tab.add('a'), await tab.add('b')];
    const { workbench } = tab.workspace;
    tab.hold();
    workbench.current.saved.edit({ description: 'held' });
    for (const action of order) await action({ tab, a, b });
    expect([workbench.screen, location.hash]).toEqual(['tools', `#/tools/${b}`]);
    await settle();
    expect([workbench.current.saved.id, location.hash]).toEqual([b, `#/tools/${b}`]);
  }
});

test.each([
  ['#/data', { screen: 'data', itemId: undefined }],
  ['#/traces/7', { screen: 'traces', itemId: '7' }],
  ['#/nowhere/7', { screen: 'tools', missingId: undefined }],
  ['#/tools/gone', { screen: 'tools', missingId: 'gone', current: undefined }],
])('a visit to %s', async (href, expected) => {
  history.replaceState(null, '', href);
  const { workbench } = (await openTab()).workspace;
  expect(Object.keys(expected).map((name) => workbench[name])).toEqual(Object.values(expected));
});

test('deleting the open tool moves on to the one before', async () => {
  const tab = await openTab();
  const { workbench, store } = tab.workspace;
  const [a, b] = [await tab.add('a'), await tab.add('b')];
  for (const id of [b, a]) await workbench.open(id);
  await store.delete([a]);
  workbench.close([a]);
  expect([workbench.current.saved.id, location.hash]).toEqual([b, `#/tools/${b}`]);
});

test('a tool with unsaved edits stays open behind many others, and the rest are let go', async () => {
  const tab = await openTab();
  const { workbench, tools } = tab.workspace;
  const ids = [];
  for (const name of 'abcdefghij') ids.push(await tab.add(name));
  const { saved } = workbench.current;
  tab.isFull = true;
  saved.edit({ description: 'unsaved' });
  for (const id of ids) await workbench.open(id);
  expect(tools.all.map(({ id }) => id)).toEqual([saved.id, ...ids.slice(-6)]);
});
