import { fileURLToPath } from 'node:url';
import { bundle } from '../../src/node/build/bundle-as-text.ts';
import { expect, test } from '../support/fixtures.ts';

test('a later step upgrades the stored tools, and one that fails changes nothing', async ({
  loadTab,
  site,
}) => {
  const app = await loadTab();
  await app.name.fill('kept');
  await app.saved();
  // A page of the same origin that does not hold the database open.
  await app.page.goto(`${site.url}tool.schema.json`);
  const { text } = await bundle(fileURLToPath(new URL('../../src/storage/database.ts', import.meta.url)));
  await app.page.evaluate(`${text}; window.storage = bundled`);

  const outcome = await app.page.evaluate(
    async (name) => {
      const { MIGRATIONS, openDatabase } = window.storage;
      async function mark(_database, transaction) {
        for await (const cursor of transaction.objectStore('tools'))
          await cursor.update({ ...cursor.value, marks: (cursor.value.marks ?? 0) + 1 });
      }
      const fail = () => Promise.reject(new Error('A faulty step'));
      const refusal = await openDatabase(name, {}, [...MIGRATIONS, mark, fail]).catch((error) => error.name);
      const database = await openDatabase(name, {}, [...MIGRATIONS, mark]);
      const [{ draft, marks }] = await database.getAll('tools');
      return { refusal, marks, name: draft.tool.name, steps: database.version - MIGRATIONS.length };
    },
    `toolwright:${new URL(site.url).pathname}`,
  );
  expect(outcome).toEqual({ refusal: 'AbortError', marks: 1, name: 'kept', steps: 1 });
});
