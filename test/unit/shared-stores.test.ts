import { expect, test } from 'vitest';
import { withWorkspaceStores } from '../../src/app/run/shared-stores.ts';
import { Declarations } from '../../src/app/store/declarations.svelte.ts';
import { ToolStore } from '../../src/storage/tool-store.ts';
import { draftOf } from '../../src/tool/draft.ts';
import { scopeOf, withSharedStores } from '../../src/tool/stores.ts';
import { emptyDatabase } from '../support/storage.ts';
import { js } from '../support/tools.ts';

const declaring = (name, scope) => js('', {}, { name, stores: [{ name: 'cart', scope }] });
const READER = js('return memory.get_content("cart")');

test.each([
  [READER, 'app'],
  [js('return memory.get_content(name)'), 'app'],
  [js('return memory.get_content(`${name}`)'), 'app'],
  [js('return memory.get_content("ca" + rest)'), 'app'],
  [js('return fetch_content("page") + memory.get_content(name)'), 'app'],
  [{ ...READER, stores: [{ name: 'cart' }] }, 'session'],
])('an undeclared store has the scope that another tool declares: %#', (tool, scope) => {
  expect(scopeOf(withSharedStores(tool, [declaring('writer', 'app')]).value, 'cart')).toBe(scope);
});

test.each([READER, js('return memory.get_content(name)')])('tools that disagree are named: %#', (tool) => {
  const { error } = withSharedStores(tool, [declaring('first', 'app'), declaring('second', 'user')]);
  expect(error).toMatch(/cart has the scope app in first and user in second/);
});

test.each([
  ['written', 'app'],
  ['paste', 'session'],
])('a declaration in a tool that was %s gives %s', async (kind, scope) => {
  const store = new ToolStore(await emptyDatabase());
  await store.add([{ draft: draftOf(declaring('writer', 'app')), provenance: { kind }, onClash: 'skip' }]);
  expect(
    scopeOf(
      (await withWorkspaceStores({ tool: READER }, new Declarations({ read: () => store.getMany() }))).value,
      'cart',
    ),
  ).toBe(scope);
});
