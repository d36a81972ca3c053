// The editor's help, by real keys. test/unit/language-*.test.ts has the services' own cases.
import { expectNoSeriousFindings } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
import { packageOf, serveNpm } from '../support/npm-registry.ts';
import { Screen } from '../support/screen.ts';
import { js, py, toolIn } from '../support/tools.ts';

const ts = (...parts) => toolIn('typescript', ...parts);
const INPUTS = { postcode: { type: 'string', description: 'Where to, as in <b>N1</b>.' } };
const marks = (app) => app.page.locator('.cm-lintRange');
const bar = (app) => app.page.getByRole('group', { name: 'Editor' });
const option = (app, name) => app.page.getByRole('option', { name, exact: true });
const sourceOf = async (app, name = 'subject') => (await app.stored(name)).source;

/** CodeMirror ignores Enter and Tab for 75 ms after the list opens. */
async function accept(app, name, key) {
  await expect(option(app, name)).toBeVisible();
  await app.page.waitForFunction((since) => Date.now() > since + 75, Date.now());
  await expect(option(app, name)).toHaveAttribute('aria-selected', 'true');
  await app.page.keyboard.press(key);
}

const LANGUAGES = [
  {
    make: ts,
    method: 'toUpperCase',
    call: ['padEnd(1, ', 'fillString?: string'],
    formats: ['return {a:$postcode}', 'return { a: $postcode };\n'],
    file: ['lib/math.ts', '// Sums.\nexport const twice = (n: number) => 2 * n;'],
    user: 'import { twice } from "./lib/math";\nreturn 1 + twice(2)',
  },
  {
    make: py,
    method: 'upper',
    call: ['zfill(', 'width: SupportsIndex'],
    formats: ["return {'a':$postcode}", 'return {"a": $postcode}\n'],
    file: ['lib/maths.py', '# Sums.\ndef twice(n: int):\n    return 2 * n'],
    user: 'from lib.maths import twice\nreturn 1 + twice(2)',
  },
];

for (const { make, method, call, formats, file, user } of LANGUAGES) {
  const { language } = make('');

  test(`${language}: the schema's inputs are completed and described`, async ({ app }) => {
    const { keyboard } = app.page;
    await app.direct.load(make('', INPUTS));
    await app.editor().click();
    await keyboard.type('return $pos');
    await expect(option(app, '$postcode')).toHaveAttribute('aria-selected', 'true');
    await expect(app.page.locator('.cm-completionInfo')).toContainText('Where to, as in <b>N1</b>.');
    await accept(app, '$postcode', 'Enter');
    await keyboard.type(`.${method.slice(0, 4)}`);
    await accept(app, method, 'Tab');
    await keyboard.type('() + input["p');
    await option(app, 'postcode').click();
    await keyboard.press('End');
    await keyboard.type(`.${call[0]}`);
    await expect(app.page.locator('.cm-signature mark')).toHaveText(call[1]);
    await keyboard.press('Escape');
    await expect(app.page.locator('.cm-signature')).toBeHidden();
    await expect(app.editor()).toHaveText(`return $postcode.${method}() + input["postcode"].${call[0]})`);

    const line = await app.editor().locator('.cm-line').boundingBox();
    await app.page.mouse.move(line.x + 90, line.y + 10);
    await expect(app.page.locator('.cm-tooltip-hover')).toContainText(/\$postcode: str.*Where to/s);
  });

  test(`${language}: a mark goes when it is fixed, and stops neither a run nor Publish`, async ({ app }) => {
    const source = `if (postcode == "never"): postcode.${method}x()\nreturn 1`;
    const fitted = language === 'python' ? source : source.replace(':', '');
    await app.direct.load(make(fitted, INPUTS, { description: 'Gives one.' }));
    await app.editor().press('ControlOrMeta+Home');
    await expect(marks(app)).toHaveText(`${method}x`);
    await app.button('1 error').click();
    await expect(app.page.getByRole('listbox', { name: 'Diagnostics' })).toContainText(`${method}x`);
    await expectNoSeriousFindings(app, 'the list of problems');
    await app.button('1 error').click();
    expect(await app.api('check', await app.stored('subject'))).toEqual([
      { severity: 'error', line: 1, message: expect.stringContaining(`${method}x`) },
    ]);

    await app.field('postcode').fill('N1');
    expect(await app.direct.run()).toBe('1');
    await app.button('Publish').click();
    await expect(app.dialog).toContainText(new RegExp(`1 problem:\\s+Line 1: .*${method}x`));
    await expect(app.button('Publish version 1')).toBeEnabled();
    await app.button('Go to the first').click();
    await expect(app.editor()).toBeFocused();

    for (const key of ['ArrowLeft', 'ArrowLeft', 'Backspace']) await app.page.keyboard.press(key);
    await expect(bar(app)).toContainText('No problems');
    await expect(marks(app)).toHaveCount(0);
  });

  test(`${language}: Format is one step to undo, and leaves broken code alone`, async ({ app }) => {
    await app.direct.load(make('', INPUTS));
    await app.setText(formats[0]);
    await app.page.keyboard.press('Shift+Alt+F');
    await expect.poll(() => sourceOf(app)).toBe(formats[1]);
    await app.page.keyboard.press('ControlOrMeta+z');
    await expect(app.editor()).toHaveText(formats[0]);

    await app.setText('return  (');
    await app.button('Format').click();
    await expect(app.page.getByText('does not parse, so it was not formatted')).toBeVisible();
    expect(await sourceOf(app)).toBe('return  (');
  });

  test(`${language}: a definition is found in a shared file, and renamed in all its tools`, async ({
    app,
  }) => {
    const { keyboard } = app.page;
    const [path, text] = file;
    const tool = make(user, {}, { files: { [path]: text } });
    await app.api('save', [tool, { ...tool, name: 'other' }]);
    await app.direct.openTool('subject');
    await app.editor().press('ControlOrMeta+End');
    for (let step = 0; step < 4; step++) await keyboard.press('ArrowLeft');
    await keyboard.press('F2');
    await app.page.getByLabel('New name').fill('double');
    await keyboard.press('Enter');
    await expect(app.page.getByText(/^Renamed twice to double in .*other/)).toBeVisible();
    const renamed = {
      source: user.replaceAll('twice', 'double'),
      files: { [path]: text.replace('twice', 'double') },
    };
    for (const name of ['subject', 'other']) expect(await app.stored(name)).toMatchObject(renamed);

    await app.button('Undo').click();
    await expect.poll(() => app.stored('other')).toMatchObject({ source: user, files: tool.files });
    await app.editor().press('ControlOrMeta+End');
    for (let step = 0; step < 4; step++) await keyboard.press('ArrowLeft');
    await keyboard.press('F12');
    await expect(app.editor(`Contents of ${path}`)).toBeFocused();
    await keyboard.press('F2');
    await expect(app.page.getByLabel('New name')).toHaveValue('twice');
  });
}

test('Enter after a word that is typed in full starts a new line', async ({ app }) => {
  await app.direct.load(js('', INPUTS));
  await app.editor().pressSequentially('postcode');
  await expect(option(app, 'postcode')).toBeVisible();
  await app.page.keyboard.type('\n1');
  expect(await sourceOf(app)).toBe('postcode\n1');
});

test('a closed string opens no list for Enter to take from', async ({ app }) => {
  await app.direct.load(js('', INPUTS));
  await app.editor().click();
  await expect(bar(app)).toContainText('No problems');
  await app.page.keyboard.type('const sep = nothing + ", "');
  // The service answers in turn, so a list would have come before this mark.
  await expect(marks(app)).toHaveText('nothing');
  await expect(app.page.getByRole('listbox')).toBeHidden();
});

async function rename(app, word, name) {
  await app.editor().getByText(word, { exact: true }).first().click();
  await app.choose('Code actions', 'Rename symbol');
  await app.page.getByLabel('New name').fill(name);
  await app.page.keyboard.press('Enter');
}

for (const [word, entry] of [
  ['work', 'work'],
  ['main', undefined],
]) {
  test(`the entry function ${word} stays the entry under another name`, async ({ app }) => {
    const source = `function other() {}\nfunction ${word}() {\n  const ${word} = 7;\n  return ${word};\n}`;
    await app.direct.load(js(source, {}, { entry }));
    await rename(app, word, 'toil');
    await expect.poll(() => app.stored('subject')).toMatchObject({ entry: 'toil' });
    expect(await app.direct.run()).toBe('7');
    await app.button('Undo').click();
    await expect.poll(async () => (await app.stored('subject')).entry).toBe(entry);
    expect(await sourceOf(app)).toBe(source);
  });
}

test('a rename keeps clear of names in unseen code, and of earlier and later edits', async ({ app }) => {
  const files = { 'a.js': 'export const twice = (n) => 2 * n;' };
  const source = 'import { twice } from "./a.js";\nconst n = 1 + 2\nreturn twice(n);';
  const other = js(
    'import { twice } from "./a.js";\nconst total = 1;\nreturn twice(total);',
    {},
    { files, name: 'other' },
  );
  await app.api('save', [js(source, {}, { files }), other]);
  await app.direct.openTool('subject');
  await rename(app, 'twice', 'total');
  await expect(app.page.getByText('The name total is used already in other.')).toBeVisible();
  expect(await sourceOf(app, 'other')).toBe(other.source);

  await app.editor().press('ControlOrMeta+Home');
  for (const key of ['ArrowDown', 'End', 'Backspace']) await app.page.keyboard.press(key);
  await rename(app, 'twice', 'double');
  await expect(app.editor()).toContainText('return double');
  await app.editor().press('ControlOrMeta+z');
  expect(await sourceOf(app)).toBe(source.replaceAll('twice', 'double'));
  await app.button('Undo').click();
  await expect(app.page.getByText('The code has changed meanwhile, in subject.')).toBeVisible();
  expect(await sourceOf(app, 'other')).toBe(other.source.replaceAll('twice', 'double'));
});

test('long lines wrap on request, in later visits too', async ({ app }) => {
  const overflow = () =>
    app.page.locator('.cm-scroller').evaluate((box) => box.scrollWidth > box.clientWidth);
  await app.direct.load(js(`// ${'word '.repeat(100)}`));
  await expect.poll(overflow).toBe(true);
  await app.button('Wrap').click();
  await app.reopen();
  await expect(app.button('Wrap')).toHaveAttribute('aria-pressed', 'true');
  await expect.poll(overflow).toBe(false);
});

test("packages bring their own types, or DefinitelyTyped's, once they are downloaded", async ({ app }) => {
  const code = { 'index.js': 'exports.pad = String' };
  const types = { 'index.d.ts': 'export function pad(text: string): string;' };
  const registry = await serveNpm([
    packageOf('typed', '1.0.0', { files: { ...code, ...types } }),
    packageOf('plain', '2.0.0', { files: code }),
    packageOf('@types/plain', '2.1.0', { files: types }),
  ]);
  await app.api('setRegistries', { npm: registry.origin });
  await app.direct.load(
    ts('import * as a from "typed";\nimport * as b from "plain";\nreturn a.pad(1) + b.pad(2);'),
  );
  await app.editor().click();
  await expect(bar(app)).toContainText('No problems');
  expect(registry.hits).toEqual([]);

  await app.button('Get package types').click();
  await app.dialog.getByRole('button', { name: /^Download/ }).click();
  await expect(marks(app)).toHaveText(['1', '2']);
  await expect(app.button('Get package types')).toBeHidden();
  registry.close();
});

test('a global gets a mark if, and only if, a run lacks it', async ({ shared, run }) => {
  const ofPage = await shared.inPage(() => Object.getOwnPropertyNames(window));
  const ofRun = (await run(js('return Object.getOwnPropertyNames(globalThis)'))).output;
  const names = [...new Set([...ofPage, ...Object.getOwnPropertyNames(globalThis), ...ofRun, 'gc'])];
  const plain = names.filter((name) => /^[a-z]\w*$/i.test(name));
  const marked = (await shared.api('check', ts(plain.join(';\n')))).map(({ line }) => plain[line - 1]);
  expect(marked).toEqual(plain.filter((name) => !ofRun.includes(name)));
});

test('a service that cannot load blocks nothing, and comes back', async ({ ownProfile: page, site }) => {
  await page.route('**/typescript.worker-*', (route) => route.abort());
  const app = await Screen.open(page, site.url);
  await app.direct.load(js(''));
  await app.editor().pressSequentially('return typeof nothing + other.a');
  await expect(bar(app)).toContainText('The language service failed');
  expect(await app.direct.run()).toContain("'other' is not defined");

  await page.unrouteAll();
  await app.button('Try again').click();
  await expect(app.page.locator('.cm-lintRange').getByText('other', { exact: true })).toBeVisible();
});

test('a service that hangs is replaced', async ({ ownProfile: page, site }) => {
  await page.clock.install();
  const app = await Screen.open(page, site.url);
  await app.direct.load(js('return 1'));
  await app.editor().click();
  await expect(bar(app)).toContainText('No problems');
  const worker = page.workers().find((each) => each.url().includes('typescript.worker'));
  // It takes the next question, and never answers.
  await worker.evaluate(() => {
    Map.prototype.get = () => {
      console.log('hanging');
      for (;;);
    };
  });
  const hanging = worker.waitForEvent('console');
  await app.setText('return nothing');
  await hanging;
  expect(await sourceOf(app)).toBe('return nothing');
  await page.clock.fastForward(60_000);
  await page.keyboard.type(';');
  await expect(marks(app)).toHaveText('nothing');
});
