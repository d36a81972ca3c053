// Projects through the interface. test/app/projects.test.ts has the cases of copies and backups.
import { expectNoneInEitherTheme, expectNoSeriousFindings } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
import { packageOf, serveNpm } from '../support/npm-registry.ts';
import { Screen } from '../support/screen.ts';
import { js } from '../support/tools.ts';

const names = async (app) => (await app.api('list')).map(({ name }) => name);
const menuOf = (app, name) => app.button(`Project: ${name}`);
const row = (app, name) => app.page.getByRole('row', { name: new RegExp(name) });

async function nameIt(app, name, verb) {
  await app.dialog.getByLabel('Name').fill(name);
  await app.button(verb, app.dialog).click();
  await expect(menuOf(app, name)).toBeVisible();
}

test('two tools share a module and a package, are published, and run from a link in a fresh profile', async ({
  loadTab,
  ownProfile,
  site,
}) => {
  const release = (version) =>
    packageOf('shout', version, {
      files: { 'index.js': `exports.shout = (text) => text.toUpperCase() + '${version}'` },
    });
  const registry = await serveNpm([release('1.0.0')]);
  const app = await loadTab();
  await app.api('setRegistries', { npm: registry.origin });
  await app.choose('Project: My tools', 'New project');
  await nameIt(app, 'Greetings', 'Create');

  await app.createFile(
    'lib/say.ts',
    "import { shout } from 'shout';\nexport const say = (word: string) => shout(`${word} `);",
  );
  await app.goTo('Tools');
  await app.write('hello', "import { say } from './lib/say';\nreturn say('hello');");
  await app.tab('Code').click();
  await app.description.fill('Greets someone who comes.');
  await app.button('Run').click();
  await expect(app.dialog).toContainText('hello imports this npm package');
  await expectNoSeriousFindings(app, 'the question about a download');
  await app.button('Cancel', app.dialog).click();
  await expect(app.answer).toContainText('shout has not been downloaded');
  expect(registry.hits).toEqual([]);
  await app.button('Run').click();
  await app.button('Download', app.dialog).click();
  await expect(app.answer).toContainText('HELLO 1.0.0', { timeout: 90_000 });
  await app.setText('return "no import"');
  await app.run();
  expect((await app.stored('hello')).lock.imports).toEqual({ shout: 'shout@1.0.0' });
  await app.setText("import { say } from './lib/say';\nreturn say('hello');");
  await app.write('goodbye', "import { say } from './lib/say';\nreturn say('bye');");
  await app.tab('Code').click();
  await app.description.fill('Greets someone who leaves.');

  await app.choose('Project: Greetings', 'Project overview');
  await app.button('Publish…').click();
  await expect(app.dialog.getByRole('listitem')).toHaveText([/goodbye\s*Ready/, /hello\s*Ready/]);
  await app.button('Publish 2 tools', app.dialog).click();
  for (const name of ['hello', 'goodbye']) await expect(row(app, name)).toContainText('Published v1');
  await app.button('Share the project').click();
  const link = await app.dialog.getByLabel('Link', { exact: true }).inputValue();

  // The lock keeps the reader on the version that the author tried.
  registry.packages.push(release('2.0.0'));
  const reader = await Screen.open(ownProfile, site.url);
  await reader.api('setRegistries', { npm: registry.origin });
  await ownProfile.goto(link);
  expect(await reader.runForModel()).toBe('BYE 1.0.0');
  await reader.button('Add as a new project').click();
  await reader.button('Done', reader.dialog).click();
  await expect(menuOf(reader, 'Greetings')).toBeVisible();
  await row(reader, 'hello').getByRole('link', { name: 'hello' }).click();
  expect(await reader.runForModel()).toBe('HELLO 1.0.0');
  registry.close();
});

test('projects are kept apart, and are renamed, duplicated and deleted', async ({ loadTab, site }) => {
  const app = await loadTab();
  await app.direct.setEnv('REGION=eu');
  await app.direct.write('where', 'return env.REGION ?? "nowhere"');
  const route = app.page.url();
  await app.choose('Project: My tools', 'New project');
  await app.dialog.getByLabel('Name').fill('my tools');
  await app.page.keyboard.press('Enter');
  await expect(app.dialog.getByRole('alert')).toHaveText('Another project is named my tools.');
  await nameIt(app, 'Second', 'Create');
  expect(await names(app)).toEqual([]);
  const second = app.page.url();

  const first = await loadTab(route);
  await expect(first.name).toHaveValue('where');
  await first.choose('Tool actions', 'Copy or move');
  await first.button('Move', first.dialog).click();
  await app.openTool('where');
  expect([await app.direct.run(), await names(first)]).toEqual(['nowhere', ['split_bill']]);

  await app.choose('Project: Second', 'Project overview');
  await app.choose('Project actions', 'Rename');
  await nameIt(app, 'Renamed', 'Rename');
  await app.choose('Project actions', 'Duplicate');
  await nameIt(app, 'Twin', 'Duplicate');
  await expect(row(app, 'where')).toBeVisible();
  await expect(menuOf(await loadTab(site.url), 'Twin')).toBeVisible();

  await app.choose('Project: Twin', 'Switch to Renamed');
  await app.choose('Project: Renamed', 'Project overview');
  await app.choose('Project actions', 'Delete');
  await expect(app.dialog).toContainText('This deletes its 1 tool');
  await app.button('Delete', app.dialog).click();
  await expect(menuOf(app, 'My tools')).toBeVisible();
  await app.page.goto(second);
  await expect(app.page.getByText('This project is not in this browser')).toBeVisible();
});

test('one checklist gives permissions to many tools', async ({ app, api }) => {
  const source = `await fetch("${api.origin}"); return env.TOKEN_NAME`;
  const asks = { hosts: [api.host], variables: [{ name: 'TOKEN_NAME' }] };
  await app.direct.setEnv('TOKEN_NAME=x');
  await app.api(
    'save',
    ['one', 'two'].map((name) => js(source, {}, { name, ...asks })),
  );
  await app.choose('Project: My tools', 'Project overview');
  await app.button('Permissions…').click();
  await expect(app.dialog.getByRole('checkbox')).toHaveCount(2);
  await expectNoSeriousFindings(app, 'the checklist');
  await app.button('Check all').click();
  await app.button('Save permissions').click();
  await expect(app.page.getByText('Saved the permissions')).toBeVisible();
  for (const name of ['one', 'two']) {
    await app.direct.openTool(name);
    expect(await app.direct.run()).toBe('x');
  }
});

test("the example project passes its tests, which a shared file's change makes stale", async ({
  loadTab,
}) => {
  const app = await loadTab();
  await app.choose('New tool', 'From an example');
  await app.dialog.getByText('Tea shop').click();
  await app.button('Run tests').click();
  for (const name of ['find_products', 'query_orders', 'quote_order'])
    await expect(app.page.getByRole('row', { name, includeHidden: true })).toContainText(/\d passed/, {
      timeout: 90_000,
    });
  await app.page.keyboard.press('Escape');
  await expect(row(app, 'find_products')).toContainText(/Accepted\s*\d\d+/);
  await expectNoneInEitherTheme(app, 'a project');

  await app.goTo('Files');
  await app.page.getByRole('link', { name: 'catalog.ts' }).click();
  await app.editor('Contents of lib/catalog.ts').pressSequentially('// ');
  await expectNoneInEitherTheme(app, 'files');
  await app.choose('Project: Tea shop', 'Project overview');
  await expect(row(app, 'quote_order')).toContainText('2 stale');
  await expect(row(app, 'query_orders')).toContainText('passed');

  await app.goTo('Tools');
  await app.page.getByRole('searchbox').fill('tolocalestring');
  await expect(app.list.getByRole('link')).toHaveText([/^find_products/, /^quote_order/]);
});
