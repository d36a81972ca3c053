import { expectNoSeriousFindings, expectNoneInEitherTheme } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
import { js } from '../support/tools.ts';

test('the examples and the editor have no serious axe finding', async ({ app }) => {
  await app.choose('New tool', 'From an example');
  await expect(app.dialog).toBeVisible();
  await expectNoneInEitherTheme(app, 'examples');
  await app.dialog.getByText('find_free_slots').click();
  await expect(app.name).toHaveValue('find_free_slots');
  await app.run();
  await expectNoneInEitherTheme(app, 'Code');
  for (const tab of ['Output', 'Access', 'Settings', 'History', 'Inputs']) {
    await app.tab(tab).click();
    await expectNoneInEitherTheme(app, tab, '[aria-label="Tool"] [role="tabpanel"]');
  }
  await app.button('JSON Schema').click();
  await app.button('JSON').click();
  await app.tab('Model sees').click();
  await app.button('Tool actions').click();
  await expectNoneInEitherTheme(app, 'JSON views and a menu');
});

test('a failure, a selection and an import have no serious axe finding', async ({ app }) => {
  await app.direct.load(js('console.warn(1); console.error(2); null.x'));
  await app.run();
  await expectNoneInEitherTheme(app, 'a failure');
  await app.tab('Logs').click();
  await app.choose('Library actions', 'Select several');
  await expectNoneInEitherTheme(app, 'logs and selection');
  await app.pickFiles({ name: 'a.json', text: JSON.stringify([js(''), js(''), {}]) });
  await expect(app.dialog).toContainText('2 tools found');
  await expectNoneInEitherTheme(app, 'import');
});

test('history, approval, traces, environment and settings have no serious axe finding', async ({ app }) => {
  await app.direct.setEnv('API_KEY=abcdefgh\nREGION=eu');
  const declared = {
    description: 'Runs.',
    variables: [{ name: 'MISSING' }],
    stores: [{ name: 'notes' }],
    outputInArtifacts: true,
  };
  await app.direct.load(
    js('await memory.set_content("notes", { a: 1 }); return { region: env.REGION ?? 1 }', {}, declared),
  );
  await app.direct.publish();
  await app.setText('await memory.set_content("notes", { b: 1 }); return { b: 2 }');
  await app.tab('History').click();
  await app.run();
  await app.setConversation({ Context: '{' });
  await app.answer.getByRole('button', { name: 'b', exact: true }).click();
  await app.page.getByText(/\d suggestion/).click();
  await expect(app.editor('Right side')).toBeVisible();
  await expectNoneInEitherTheme(app, 'history');
  await app.setConversation({ Context: '{}' });
  await app.button('Review permissions').click();
  await app.dialog.getByLabel('Memory store notes').check();
  await expectNoneInEitherTheme(app, 'approval');
  await app.button('Save permissions').click();
  await app.run();

  await app.goTo('Traces');
  await app.page
    .getByRole('button', { name: /^subject/ })
    .first()
    .click();
  await app.tab('Model sees').click();
  await expectNoneInEitherTheme(app, 'traces', 'main');
  await app.goTo('Environment');
  await app.page.getByText('notes', { exact: true }).click();
  await expect(app.editor('Record of notes')).toBeVisible();
  await expectNoneInEitherTheme(app, 'environment', 'main');
  await app.goTo('Settings');
  await app.button('Download a backup').waitFor();
  await expectNoneInEitherTheme(app, 'settings', 'main');
});

test('a tool is made, run and deleted by keyboard alone, and the editor does not trap Tab', async ({
  app,
}) => {
  const { keyboard } = app.page;
  async function tabTo(target, key = 'Tab') {
    await target.waitFor();
    for (let presses = 0; presses < 40; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await keyboard.press(key);
    }
    await expect(target).toBeFocused();
  }

  await tabTo(app.button('Skip to the content'));
  await keyboard.press('Enter');
  await expect(app.page.getByRole('main')).toBeFocused();

  await tabTo(app.button('New tool'), 'Shift+Tab');
  await keyboard.press('Enter');
  await expect(app.page.getByRole('menuitem').first()).toBeFocused();
  await keyboard.press('Enter');
  await expect(app.name).toBeFocused();
  await keyboard.type('by_keys');

  await tabTo(app.field('name'));
  await keyboard.press('ControlOrMeta+a');
  await keyboard.type('keys');
  await tabTo(app.editor(), 'Shift+Tab');
  await keyboard.press('ControlOrMeta+a');
  await keyboard.type('return $name + 1 ');
  await keyboard.press('Tab');
  await expect(app.editor()).toBeFocused();
  await keyboard.press('ControlOrMeta+Enter');
  await expect(app.answer).toContainText('"keys1"');
  expect((await app.stored('by_keys')).source).toBe('  return $name + 1 ');

  // Parse takes away the banner that holds its own button, and the focus must not go with it.
  await keyboard.press('ControlOrMeta+a');
  await keyboard.type('return $city ');
  await keyboard.press('Escape');
  await tabTo(app.button('Parse'));
  await keyboard.press('Enter');
  await expect(app.dialog).toContainText(/Remove\s+name/);
  await tabTo(app.button('Apply'));
  await keyboard.press('Enter');
  await expect(app.tab('Inputs')).toBeFocused();

  await tabTo(app.button('Publish'), 'Shift+Tab');
  await keyboard.press('Enter');
  await tabTo(app.button('Go there'), 'Shift+Tab');
  await keyboard.press('Enter');
  await expect(app.description).toBeVisible();
  await expect(app.tab('Code')).toHaveAttribute('aria-selected', 'true');
  await expect(app.button('Publish')).toBeFocused();

  await tabTo(app.button('Tool actions'));
  await keyboard.press('Enter');
  await expect(app.page.getByRole('menuitem').first()).toBeFocused();
  await keyboard.press('End');
  await keyboard.press('Enter');
  await tabTo(app.button('Delete'));
  await keyboard.press('Enter');
  await expect(app.name).toHaveValue('split_bill');
});

test('the chosen theme overrides the system, and is remembered', async ({ app }) => {
  await app.choose('Theme: Same as the system', 'Dark');
  await app.reopen();
  await expect(app.page.locator('body')).toHaveCSS('background-color', 'rgb(21, 24, 28)');
});

test.describe('at phone width', () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true });

  test('one pane shows at a time, and none overflows', async ({ app }) => {
    const overflow = () => app.inPage(() => document.documentElement.scrollWidth - innerWidth);
    await app.run();
    await expect(app.answer).toContainText('96.88');
    await expect(app.name).toBeHidden();
    expect(await overflow()).toBe(0);
    await expectNoSeriousFindings(app, 'try it');

    await app.button('Menu').click();
    await expectNoSeriousFindings(app, 'list');
    await app.create('JavaScript', 'on_the_go');
    await expect(app.list).toBeHidden();
    await app.tab('Inputs').click();
    await app.addRow('place', 'object');
    expect(await overflow()).toBe(0);
    await expectNoSeriousFindings(app, 'inputs');
  });
});

test('at phone width, versions are compared in one column', async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await app.button('Edit').click();
  await app.publish();
  await app.setText('return "shorter"');
  await app.tab('History').click();
  await expect(app.editor('Changes')).toContainText(/Whole cents.*"shorter"/);
});
