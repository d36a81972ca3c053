import { expect, test } from '../support/fixtures.ts';
import { js } from '../support/tools.ts';

const names = async (app) => (await app.api('list')).map(({ name }) => name);

test('a tool is duplicated, renamed and deleted, and its address stays the same', async ({ app }) => {
  await app.choose('Tool actions', 'Duplicate');
  await expect(app.name).toHaveValue('split_bill_copy');
  const address = app.page.url();

  await app.choose('Tool actions', 'Rename');
  await expect(app.name).toBeFocused();
  await app.page.keyboard.type('share_cost');
  await expect(app.list).toContainText('share_cost');
  expect(app.page.url()).toBe(address);

  await app.choose('Tool actions', 'Delete');
  await app.button('Cancel').click();
  expect(await names(app)).toEqual(['share_cost', 'split_bill']);
  await app.choose('Tool actions', 'Delete');
  await app.button('Delete').click();
  await expect(app.name).toHaveValue('split_bill');
  expect(await names(app)).toEqual(['split_bill']);

  await app.page.goto(address);
  await expect(app.page.getByText('This tool is not in this browser')).toBeVisible();
});

test('a name that is taken or not allowed is explained, kept as typed and not used', async ({ app }) => {
  await app.direct.load(js('return 1'));
  await app.name.fill('split_bill');
  await expect(app.page.getByRole('alert')).toContainText('Another tool is named split_bill');
  await app.name.press('Escape');
  await expect(app.name).toHaveValue('subject');
  await app.name.clear();
  await app.name.pressSequentially('my tool');
  await app.reopen();
  await expect(app.name).toHaveValue('my tool');
  await expect(app.page.getByRole('alert')).toContainText('cannot contain a space');
  expect(await names(app)).toEqual(['split_bill', 'subject']);
});

test('a link that was just followed wins over a late change of the address', async ({ app, page }) => {
  await expect(page).toHaveURL(/#\/tools\//);
  // In one task, so that the app has not yet heard of the link.
  await app.tab('Inputs').evaluate((tab) => {
    location.hash = '#/traces';
    tab.click();
  });
  await expect(page.getByRole('link', { name: 'Traces' })).toHaveAttribute('aria-current', 'page');
});

test('an emptied workspace stays empty, and names the next step', async ({ app }) => {
  await app.choose('Tool actions', 'Delete');
  await app.button('Delete').click();
  await expect(app.page.getByText('No tools yet')).toBeVisible();
  await app.reopen();
  await app.button('Python tool').click();
  await expect(app.name).toHaveValue('new_tool');
  expect(await names(app)).toEqual(['new_tool']);
});

test('Back returns to the last tool', async ({ app }) => {
  await app.direct.load(js('return 1'));
  await app.page.goBack();
  await expect(app.name).toHaveValue('split_bill');
});

// The benchmark has 10,000.
test('2,000 tools are listed from summaries, a few rows at a time, and can be searched', async ({
  loadTab,
}) => {
  const app = await loadTab();
  await app.page.evaluate((tool) => {
    const tools = Array.from({ length: 2000 }, (_, n) => ({
      ...tool,
      name: `tool_${n}`,
      description: n === 1234 ? 'Finds a Needle.' : '',
    }));
    return window.toolwright.save(tools);
  }, js('return 1'));
  await app.page.addInitScript(() => {
    window.toolReads = [];
    for (const method of ['get', 'getAll', 'openCursor']) {
      const real = IDBObjectStore.prototype[method];
      IDBObjectStore.prototype[method] = function (...values) {
        if (this.name === 'tools') window.toolReads.push(method);
        return real.apply(this, values);
      };
    }
  });
  await app.page.reload();
  await expect(app.list).toContainText('tool_10');
  expect(await app.list.getByRole('link').count()).toBeLessThan(60);
  expect(await app.page.evaluate(() => [...new Set(window.toolReads)])).toEqual(['get']);

  await app.page.keyboard.press('/');
  await app.page.keyboard.press('ArrowDown');
  await app.page.keyboard.press('End');
  await expect(app.list.getByRole('link', { name: 'tool_1999' })).toBeFocused();

  await app.page.keyboard.press('/');
  await app.page.keyboard.type('needle finds');
  await expect(app.list.getByRole('link')).toHaveCount(1);
  await app.page.keyboard.press('Enter');
  await expect(app.name).toHaveValue('tool_1234');
});

test('save is by name, and all or none', async ({ app }) => {
  const address = app.page.url();
  await expect(
    app.api('save', [js('', {}, { name: 'fine' }), js('', {}, { name: 'not fine' })]),
  ).rejects.toThrow(/Tool 2 of 2.*space/);
  await expect(app.api('save', [js(''), js('')])).rejects.toThrow(/Two of the tools are named subject/);
  expect(await names(app)).toEqual(['split_bill']);

  await app.api('save', [js(['return', '  2'], {}, { name: 'split_bill' })]);
  await expect(app.editor()).toHaveText('return  2');
  expect(app.page.url()).toBe(address);
  expect((await app.stored('split_bill')).source).toBe('return\n  2');
});
