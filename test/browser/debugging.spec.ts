import { expectNoSeriousFindings } from '../support/axe.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { modelFixture } from '../support/model.ts';
import { Chat } from '../support/playground.ts';
import { js, py } from '../support/tools.ts';

const test = base.extend({ model: modelFixture });

const SECRET = 'sk-canary/0123456789';
const FAILING = [
  {
    make: js,
    path: 'lib/rates.js',
    shared: 'export function rate() {\n  console.log("asked");\n  throw new Error("No rate");\n}',
    source:
      'import { rate } from "./lib/rates.js";\nfunction main() {\n  console.log("start");\n  return rate();\n}',
  },
  {
    make: py,
    path: 'lib/rates.py',
    shared: 'def rate():\n    print("asked")\n    raise Exception("No rate")',
    source: 'from lib.rates import rate\ndef main():\n    print("start")\n    return rate()',
  },
];

async function expectCursorOn(app, label, text) {
  await expect(app.editor(label)).toBeFocused();
  await expect(app.editor(label).locator('.cm-activeLine')).toContainText(text);
}

for (const { make, path, shared, source } of FAILING) {
  const tool = make(source, {}, { files: { [path]: shared } });

  test(`frames and log entries lead to their lines (${tool.language})`, async ({ app, page }) => {
    await app.direct.load(tool);
    await app.run();
    const frames = page.getByRole('list', { name: 'Stack' }).getByRole('link');
    await expect(frames).toHaveText([`rate ${path}:3`, 'main line 4']);
    await frames.first().click();
    await expectCursorOn(app, `Contents of ${path}`, 'No rate');

    await page.goBack();
    await app.tab('Logs').click();
    await app.answer.getByRole('link', { name: 'line 3' }).press('Enter');
    await expectCursorOn(app, 'Code', 'start');
    await app.answer.getByRole('link', { name: `${path}:2` }).click();
    await expectCursorOn(app, `Contents of ${path}`, 'asked');

    await app.goTo('Traces');
    await page
      .getByRole('main')
      .getByRole('button', { name: /^subject/ })
      .click();
    await frames.last().click();
    await expectCursorOn(app, 'Code', 'return rate()');
  });
}

test('a logged error has its name and message, and keeps its stack', async ({ run }) => {
  const { logs, error } = await run(
    js('const error = new RangeError("late");\nconsole.error(error, { error });\nthrow error;'),
  );
  expect(logs[0].message).toMatch(/^RangeError: late\n +at [^]*error: RangeError: late\n +at /);
  expect(error.stack).toEqual([{ name: '<module>', line: 1 }]);
});

test("a frame of a table's row closes the table, and leads to the code", async ({ app }) => {
  await app.direct.load(js('const a = 1;\nthrow new Error(`No ${n}`);', { n: 'integer' }));
  await app.button('Run on a table').click();
  await app.dialog.getByRole('textbox').fill('n\n1\n');
  await app.button('Run 1 row').click();
  await expect(app.dialog).toContainText('1 failed');
  await app.dialog.getByRole('button', { name: /^Open row/ }).click();
  await app.dialog.getByRole('link', { name: '<module> line 2' }).click();
  await expect(app.dialog).toHaveCount(0);
  await expectCursorOn(app, 'Code', 'throw');
});

test('Requests shows what went each way with no secret, also in the trace', async ({ app, api, page }) => {
  await app.direct.setEnv(`API_KEY=${SECRET}`);
  await app.direct.write(
    'order',
    `const send = (path) => fetch('${api.origin}' + path, {
       method: 'POST',
       headers: { authorization: 'Bearer ' + env.API_KEY },
       body: new URLSearchParams({ item: 'tea', key: env.API_KEY }),
     });
     await send('/status/201');
     await send('/bytes');
     await send('/moved');`,
  );
  await app.button('Run').click();
  await app.button('Allow').click();

  async function expectDetails() {
    await app.tab('Requests').click();
    const items = page.getByRole('list', { name: 'Requests' }).getByRole('listitem');
    const part = (index, name) => items.nth(index).getByRole('group', { name });
    for (const index of [0, 1, 2]) {
      await app.button('Details', items.nth(index)).click();
      await expect(part(index, 'Request')).toContainText('authorization: Bearer [secret API_KEY]');
      await expect(part(index, 'Request')).toContainText(/item:\s+"tea"\s+key:\s+"\[secret API_KEY\]"/);
    }
    await expect(part(0, 'Response')).toContainText(/content-type: application\/json.*"\/status\/201"/s);
    await expect(part(1, 'Response')).toContainText('256 B of binary data');
    await expect(part(2, 'Response')).toContainText('answered with a redirect');
    await expect(page.getByRole('main')).not.toContainText('canary');
  }
  await expectDetails();
  expect(api.hits[0].headers.authorization).toBe(`Bearer ${SECRET}`);
  await expectNoSeriousFindings(app, 'the details of requests');

  await app.goTo('Traces');
  await page
    .getByRole('main')
    .getByRole('button', { name: /^order/ })
    .click();
  await expectDetails();
});

const posting = (api) =>
  `async function main() {\n  await fetch('${api.origin}', { method: 'POST', body: 'tea' });\n}`;

test("a call in the playground has its stack and its request's body", async ({ app, api, model, page }) => {
  await app.direct.write('order', posting(api));
  const chat = await Chat.open(app, { 'Use drafts, not published versions': true });
  model.script([['order', {}]], 'Sorry.');
  await chat.send('Order.');
  await app.button('Deny').click();
  await chat.ended();
  await app.button('order Draft', chat.calls('order')).click();
  await app.tab('Requests').click();
  await expect(page.getByRole('group', { name: 'Request', exact: true })).toContainText('tea');
  await app.tab('Result').click();
  await page.getByRole('link', { name: 'main line 2' }).click();
  await expectCursorOn(app, 'Code', 'fetch');
});

test("a link's visitor sees the stack as text, and what was refused", async ({ app, api, page }) => {
  await app.direct.write('order', posting(api));
  await app.button('Share').click();
  const link = app.dialog.getByLabel('Link', { exact: true });
  await expect(link).toHaveValue(/#\/share\//);
  const href = await link.inputValue();
  await page.keyboard.press('Escape');
  await app.startAfresh();
  await page.goto(href);
  await app.button('Add to my tools').waitFor();
  await app.run();
  await expect(page.getByRole('list', { name: 'Stack' })).toHaveText('main line 2');
  await expect(app.answer.getByRole('link')).toHaveCount(0);
  await app.tab('Requests').click();
  await expect(app.answer.getByRole('listitem')).toContainText(/Not allowed.*tea.*not granted that host/s);
  expect(api.hits).toEqual([]);
});

test('panes are resized by pointer and by keys, within limits, and keep their sizes', async ({ loadTab }) => {
  const app = await loadTab();
  const { page } = app;
  await page.setViewportSize({ width: 1400, height: 800 });
  await app.direct.load(js('return 1', {}, { files: { 'a.txt': 'a' } }));
  const handle = (name) => page.getByRole('separator', { name: `Resize ${name}` });
  const sizeOf = async (pane, side = 'width') =>
    Math.round((await page.locator(`#${pane}-pane`).boundingBox())[side]);
  const sizes = async () => [
    await sizeOf('sidebar'),
    await sizeOf('try'),
    await sizeOf('arguments', 'height'),
  ];
  async function drag(name, right, down) {
    await handle(name).hover();
    const { x, y, width, height } = await handle(name).boundingBox();
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 2 });
    await page.mouse.up();
  }

  const [sidebar, tryIt, form] = await sizes();
  await handle('the sidebar').press('ArrowRight');
  await drag('Try it', -280, 0);
  await drag('the form', 0, 150);
  await expect(handle('Try it')).toHaveAttribute('aria-valuenow', '63');
  const chosen = [sidebar + 16, tryIt + 280, form + 150];
  expect(await sizes()).toEqual(chosen);
  await app.reloadWhenSafe();
  expect(await sizes()).toEqual(chosen);

  await page.setViewportSize({ width: 800, height: 800 });
  expect((await sizes()).slice(0, 2)).toEqual([192, 296]);
  await page.setViewportSize({ width: 400, height: 800 });
  await app.button('Try it').click();
  await expect(page.getByRole('separator')).toHaveCount(0);
  expect(await sizeOf('try')).toBe(400);
  await page.setViewportSize({ width: 1400, height: 800 });
  expect(await sizes()).toEqual(chosen);

  await handle('Try it').dblclick();
  await handle('the sidebar').press('Enter');
  await app.reloadWhenSafe();
  expect(await sizes()).toEqual([sidebar, tryIt, form + 150]);

  await app.goTo('Files');
  await handle('the file tree').press('Home');
  expect(await sizeOf('files')).toBe(144);
});
