import { dumpDatabase, loadDatabase } from '../support/database.ts';
import { expect, test } from '../support/fixtures.ts';
import { stopApp } from '../support/lifecycle.ts';
import { Screen } from '../support/screen.ts';
import { js } from '../support/tools.ts';

const traceRows = (app) =>
  app.page.getByRole('region', { name: 'Traces' }).getByRole('button', { name: / ms$/ });

async function pickBackup(app, text) {
  await app.goTo('Settings');
  const [chooser] = await Promise.all([
    app.page.waitForEvent('filechooser'),
    app.button('Restore a backup…').click(),
  ]);
  await chooser.setFiles({ name: 'backup.json', mimeType: 'application/json', buffer: Buffer.from(text) });
}

test('versions are frozen, compared side by side and restored', async ({ app }) => {
  await app.direct.load(js('return "one"', {}, { description: 'Returns a word.' }));
  await app.publish(1);
  await app.setText('return "two" +');
  await app.button('Publish').click();
  await expect(app.dialog).toContainText('The code does not parse at line 1');
  await app.button('Cancel').click();
  await app.setText('return "two"');
  await app.publish(2);
  await app.setText('return "three"');

  await app.tab('History').click();
  await app.page.getByLabel('Version on the left').selectOption({ index: 1 });
  await expect(app.editor('Left side')).toContainText('return "one"');
  await expect(app.editor('Right side')).toContainText('return "three"');
  await app.button('Restore').click();
  await app.button('Restore', app.dialog).click();
  await expect(app.page.getByText('The draft is now a copy of')).toBeVisible();
  expect(await app.direct.run()).toBe('one');
  await expect(app.editor('Left side')).toContainText('return "three"');
  await app.page.getByLabel('Version on the left').selectOption({ index: 1 });
  await expect(app.editor('Left side')).toContainText('return "two"');
  await expect(app.page.getByText('Edited since v')).toBeVisible();
});

test('traces are filtered by tool, outcome and text, and run again', async ({ app }) => {
  await app.direct.publish();
  await app.direct.run();
  await app.direct.load(js('console.log(`Hello "${who}"`); return who', { who: 'string' }));
  await app.direct.run();
  await app.field('who').fill('Needle');
  await app.direct.run();
  await app.api('run', js('return 1'), {});

  await app.goTo('Traces');
  await expect(traceRows(app)).toHaveText([
    /subject\s*OK.*Try it · draft/,
    /subject\s*Invalid arguments/,
    /split_bill.*v1/,
  ]);
  await app.page.getByLabel('Filter by outcome').selectOption('OK');
  await expect(traceRows(app)).toHaveCount(2);
  await app.page.getByLabel('Filter by tool').selectOption('split_bill');
  await expect(traceRows(app)).toHaveText([/split_bill/]);
  await app.page.getByLabel('Filter by tool').selectOption('All tools');
  await app.page.getByLabel('Search traces').fill('hello "needle');
  await expect(traceRows(app)).toHaveText([/subject/]);

  await traceRows(app).click();
  await app.button('Run again').click();
  await expect(traceRows(app)).toHaveText([/Run again/, /Try it/]);
  const { traces } = JSON.parse((await app.download(() => app.button('Export').click())).text);
  expect(traces.map(({ caller, run }) => [caller, run.output])).toEqual([
    ['Run again', 'Needle'],
    ['Try it', 'Needle'],
  ]);
});

test('a full record of traces is drawn a few rows at a time', async ({ app, page }) => {
  await app.direct.run();
  await stopApp(page);
  const dump = await dumpDatabase(page);
  for (const table of [dump.tables.traces, dump.tables.traceSummaries])
    table.records = Array.from({ length: 2000 }, (_, n) => ({
      value: { ...table.records[0].value, id: n + 1 },
    }));
  await loadDatabase(page, dump);
  await Screen.start(page);
  await app.goTo('Traces');
  await expect(app.page.getByText('2,000 traces shown')).toBeVisible();
  expect(await traceRows(app).count()).toBeLessThan(60);
});

test('a backup brings the whole workspace to an empty browser, and approvals only if confirmed', async ({
  app,
}) => {
  await app.direct.setEnv('REGION=eu\nAPI_KEY=hunter-two');
  await app.direct.write(
    'mine',
    'const seen = await memory.get_content("s"); await memory.set_content("s", { n: 1 }); return { seen, region: env.REGION, key: env.API_KEY }',
  );
  await app.tab('Code').click();
  await app.description.fill('Returns what it sees.');
  await app.direct.publish();
  await app.direct.run();
  await app.goTo('Settings');
  await expect(app.page.getByText('Last backup: never')).toBeVisible();
  const { text } = await app.download(() => app.button('Download a backup').click());
  await expect(app.page.getByText(/Last backup: \d.*Space used: [\d.]+ [kM]B/)).toBeVisible();

  const there = await app.startAfresh();
  await there.api('save', [js('return 1')]);
  for (const [isMine, result] of [
    [false, '{"seen":null}'],
    [true, '{"seen":{"n":1},"region":"eu"}'],
  ]) {
    await pickBackup(there, text);
    await there.page.getByLabel('This backup is mine').setChecked(isMine);
    await there.button('Replace everything').click();
    await expect(there.list.getByRole('link')).toHaveText([/^mine/, /^split_bill/]);
    await there.goTo('Traces');
    await expect(traceRows(there)).toHaveText([/mine.*v1/]);
    await there.openTool('mine');
    await expect(there.page.getByText('Published v1')).toBeVisible();
    expect(await there.direct.run()).toBe(result);
  }
  await there.tab('History').click();
  await expect(there.page.getByLabel('Version on the left')).toContainText('Version 1');
});

test('a backup that is damaged, newer or cannot be written changes nothing', async ({ app }) => {
  await app.goTo('Settings');
  const file = JSON.parse((await app.download(() => app.button('Download a backup').click())).text);
  await app.api('save', [js('return 1')]);
  const [project] = file.backup.projects;
  const [stored] = project.tools;
  const withTools = (...tools) =>
    JSON.stringify({ ...file, backup: { ...file.backup, projects: [{ ...project, tools }] } });

  for (const [text, cause] of [
    [JSON.stringify(file).slice(0, 200), /ends too early/],
    [JSON.stringify({ ...file, formatVersion: 3 }), /newer Toolwright/],
    [withTools({ ...stored, grants: null }), /damaged at projects\.0\.tools\.0\.grants/],
    [JSON.stringify(js('')), /not a backup/],
  ]) {
    await pickBackup(app, text);
    await expect(app.page.getByRole('alert')).toContainText(cause);
  }
  // Two tools of one name pass the check of the file, and fail in the database.
  await pickBackup(app, withTools(stored, { ...stored, id: 'twin' }));
  await app.button('Replace everything').click();
  await expect(app.page.getByRole('alert')).toContainText('could not be restored');
  expect((await app.api('list')).map(({ name }) => name)).toEqual(['split_bill', 'subject']);
});
