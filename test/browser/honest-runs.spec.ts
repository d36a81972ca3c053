// A run is OK only if it did what it says.
import { serveOnLoopback } from '../support/api.ts';
import { fillStorage } from '../support/database.ts';
import { expect, test } from '../support/fixtures.ts';
import { js, py } from '../support/tools.ts';

const DOT =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4z8DwHwAFAAH/iZk9HQAAAABJRU5ErkJggg==';

test('a run whose write cannot be saved fails', async ({ app, page }) => {
  await app.direct.write('book', 'await memory.set_content("seats", { taken: 1 }); return "Booked.";');
  await app.saved();
  await fillStorage(page);
  expect(await app.direct.run()).toMatch(
    /^Tool execution error: .*changes to memory and context were not saved/,
  );
});

test('a store has the scope that its writer declares, also in a tool that declares none', async ({ app }) => {
  await app.direct.write('writer', 'await memory.set_content("stock", { n: 3 }); return {};');
  await app.tab('Access').click();
  await app.addItem('store', { Name: 'stock', Scope: 'app' });
  await app.direct.run();
  await app.saved();
  await app.direct.write('reader', 'return memory.get_content("stock");');
  expect(await app.direct.run()).toBe('{"n":3}');
});

test('an unset variable is asked for, and never sent as "undefined"', async ({ app, api }) => {
  await app.direct.write(
    'me',
    `const headers = { authorization: 'Bearer ' + env.TOKEN };
     return fetch('${api.origin}', { headers }).then(() => 'sent', () => 'caught');`,
  );
  expect(await app.runForModel()).toMatch(/needs a value for TOKEN/);
  expect(api.hits).toEqual([]);

  await app.tryIt.getByLabel('TOKEN has no value').fill('canary-0123456789');
  await app.button('Save', app.tryIt).click();
  await expect(app.tryIt.getByLabel('TOKEN has no value')).toBeHidden();
  await app.button('Run').click();
  await app.button('Allow').click();
  await expect(app.answer.locator('pre')).toHaveText('sent');
  expect(api.hits[0].headers.authorization).toBe('Bearer canary-0123456789');
});

test('a result that is built from an unset variable has a warning', async ({ run }) => {
  const { warnings } = await run(js('return `Dear ${env.CUSTOMER}`'));
  expect(warnings).toEqual([expect.stringContaining('no value for CUSTOMER')]);
});

test('a header that CORS hides is warned of, and a cookie is never left out', async ({ run }) => {
  const api = await serveOnLoopback((_request, response) =>
    response.writeHead(200, { 'access-control-allow-origin': '*', link: '</2>; rel="next"' }).end(),
  );
  const options = { grant: [api.host] };
  const paging = `from urllib.request import urlopen\nreturn urlopen("${api.origin}").headers.get("Link")`;
  expect((await run(py(paging), {}, options)).warnings).toEqual([expect.stringMatching(/header link.*CORS/)]);

  const { error } = await run(
    js(`await fetch('${api.origin}', { headers: { cookie: 'id=1' } })`),
    {},
    options,
  );
  expect(error.message).toMatch(/was not sent: it has a Cookie header/);
  api.close();
});

test("an error in MCP's shape fails the run, and changes nothing", async ({ run }) => {
  const source =
    'context.step = 1; return { isError: true, content: [{ type: "text", text: "No such order." }] }';
  const { ok, forModel, context } = await run(js(source));
  expect([ok, forModel, context]).toEqual([false, 'Tool execution error: No such order.', {}]);
});

test('an output with no name stops the run, and sends the model none of the result', async ({ run }) => {
  const outputs = [{ name: '', path: 'tool.output.card', route: 'artifacts' }];
  const { forModel } = await run(js('return { card: 4242 }', {}, { outputs }));
  expect(forModel).toBe('Tool execution error: The tool cannot be run. Output 1 needs a name.');
});

test('Model sees shows an image beside a text that holds no base64', async ({ app }) => {
  await app.direct.load(js(`return { chart: "data:image/png;base64,${DOT}" }`));
  expect(await app.runForModel()).toBe('{"chart":"[Attachment 1: image/png, 70 bytes]"}');
  await expect(app.answer.getByRole('img', { name: 'Attachment 1' })).toHaveJSProperty('naturalWidth', 1);
  const { name } = await app.download(() => app.button('Download Attachment 1').click());
  expect(name).toBe('attachment-1.png');
});
