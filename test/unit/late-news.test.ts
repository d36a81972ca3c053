import { expect, test } from 'vitest';
import { summaryOf } from '../../src/storage/records.ts';
import { ToolStore } from '../../src/storage/tool-store.ts';
import { draftOf } from '../../src/tool/draft.ts';
import { emptyDatabase } from '../support/storage.ts';
import { js } from '../support/tools.ts';

test("late news of another tab's write does not bring back a tool that was deleted here, or an old name", async () => {
  const channel = Object.assign(new EventTarget(), { postMessage: () => undefined });
  const connection = await emptyDatabase(channel);
  const store = new ToolStore(connection);
  const addition = (name) => ({ draft: draftOf(js('', {}, { name })), provenance: { kind: 'written' } });
  const [gone, kept] = (await store.add([addition('gone'), addition('kept')])).map(summaryOf);
  await store.delete([gone.id]);

  const heard = new Promise((resolve) => connection.onChange(resolve));
  const data = { tables: ['tools'], written: [gone, { ...kept, name: 'renamed_since' }], deleted: [] };
  channel.dispatchEvent(new MessageEvent('message', { data }));
  expect((await heard).written).toEqual([kept]);
});
