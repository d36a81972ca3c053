import { expect, test } from 'vitest';
import { noGrants } from '../../src/storage/records.ts';
import { ToolStore } from '../../src/storage/tool-store.ts';
import { draftOf } from '../../src/tool/draft.ts';
import { emptyDatabase } from '../support/storage.ts';
import { py } from '../support/tools.ts';

test.each([
  [{ description: 'New.' }, 'written', ['example.com']],
  [{ source: 'import os' }, 'paste', []],
  [{ packages: ['has-its-own-yaml'] }, 'paste', []],
])('a tool of mine that is replaced with %j counts as %s', async (change, kind, hosts) => {
  const store = new ToolStore(await emptyDatabase());
  const add = (tool, from) =>
    store.add([{ draft: draftOf(tool), provenance: { kind: from }, onClash: 'replace' }]);
  const mine = py('import yaml');
  const [{ id }] = await add(mine, 'written');
  await store.approve(id, mine, { ...noGrants(), hosts: ['example.com'] });
  expect(await add({ ...mine, ...change }, 'paste')).toMatchObject([
    { id, provenance: { kind }, grants: { hosts } },
  ]);
});
