import { createServer } from 'node:http';
import { serveOnLoopback } from '../support/api.ts';
import { expectNoSeriousFindings } from '../support/axe.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { addModel, serveModel } from '../support/model.ts';
import { objectOf, toolIn } from '../support/tools.ts';

const KEY = 'canary-key-of-the-model';
const PNG = Buffer.from('\x89PNG\r\n\x1a\n and a picture', 'latin1');
const MOOD = toolIn(
  'instruction',
  'Is Review happy?',
  { Review: 'string' },
  { outputSchema: objectOf({ Happy: 'boolean' }) },
);

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  model: async ({}, use) => {
    const model = await serveModel();
    await use(model);
    await model.close();
  },
});

const formOf = (app) => app.page.getByRole('form', { name: 'Model' });

async function expectVerdict(app, text, within = formOf(app)) {
  await app.button('Test connection', within).click();
  await expect(within).toContainText(text);
}

test('Test connection names each fault', async ({ app, site, model }) => {
  const withoutCors = createServer((_request, response) => response.end('{}'));
  await new Promise((ready) => withoutCors.listen(0, '127.0.0.1', ready));
  const form = formOf(app);

  await app.goTo('Models');
  await app.button('Add a model').click();
  await app.fill(form, { Service: 'Ollama' });
  await expect(form.getByLabel('Base URL', { exact: true })).toHaveValue('http://localhost:11434/v1');
  await expect(form).toContainText(`OLLAMA_ORIGINS=${site.origin}`);
  await app.fill(form, { Service: 'Other' });
  await app.button('Save').click();
  await expect(form).toContainText('A URL starts with http');

  await app.fill(form, {
    'Base URL': `http://127.0.0.1:${withoutCors.address().port}/v1`,
    'Model name': 'x',
  });
  await expectVerdict(app, 'Blocked by CORS');
  withoutCors.removeAllListeners('request').on('request', (request) => request.destroy());
  await expectVerdict(app, 'Not reachable');
  withoutCors.close();

  await app.fill(form, {
    'Base URL': `${model.baseUrl}/chat/completions`,
    'API key': ` ${KEY} `,
    'Model name': '',
  });
  await app.button('List models').click();
  await form.getByRole('listbox').selectOption('gpt-4o');
  await expect(form.getByLabel('Model name')).toHaveValue('gpt-4o');
  model.script(
    { status: 401, error: { message: 'No.' } },
    { status: 429, error: { message: 'Wait.' } },
    'It is sunny.',
    [['get_weather', { city: 'Paris' }]],
  );
  for (const verdict of ['Wrong or missing API key', 'Rate limit', 'No tool calls'])
    await expectVerdict(app, verdict);
  await expectNoSeriousFindings(app, 'model form');
  await app.button('Save').click();

  await app.reopen();
  const card = app.page.getByRole('group', { name: /^gpt-4o/ });
  await expectVerdict(app, 'Connected', card);
  expect(model.requests.at(-1).headers.authorization).toBe(`Bearer ${KEY}`);
});

test('a key stays with its address and its tab', async ({ app, page, openTab, site, model }) => {
  await addModel(app, { baseUrl: model.baseUrl, key: KEY });
  const form = formOf(app);
  const card = page.getByRole('group', { name: /^scripted/ });
  const other = await openTab(`${site.url}#/models`);
  await expect(other.page.getByRole('main')).toContainText('no API key');

  await app.button('Edit').click();
  await app.fill(form, { 'Base URL': `${model.baseUrl}/other` });
  await expect(form.getByLabel('API key', { exact: true })).toHaveValue('');
  await app.fill(form, { 'Base URL': model.baseUrl, 'Remember the API key in this browser': true });
  await app.button('Save').click();
  await expect(other.page.getByRole('main')).toContainText('API key kept in this browser');

  await app.button('Remove', card).click();
  await app.button('Remove', app.dialog).click();
  await expect(app.button('Add a model')).toBeFocused();
  expect(await app.inPage(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(KEY);
});

test('an AI tool is built, corrected and run on the model picked for it', async ({ app, page, model }) => {
  await app.create('AI', 'rate_review');
  await app.direct.run();
  await expect(app.answer).toContainText('no model');
  await app.direct.addModel({ name: 'usual', baseUrl: model.baseUrl, key: KEY });
  await app.direct.addModel({ name: 'picked', baseUrl: model.baseUrl, key: KEY });
  await page.getByLabel('Model', { exact: true }).selectOption({ index: 1 });

  await app.tab('Inputs').click();
  await app.addRow('Photo', 'image');
  await app.tab('Output').click();
  await app.addRow('Stars', 'integer', page, 'output');
  await expectNoSeriousFindings(app, 'outputs');
  await app.tab('Instruction').click();
  await app.setText('Rate Text, not Texts, and ', 'Instruction');
  await page.keyboard.type('Ph');
  await page.getByRole('option', { name: /^Photo/ }).click();
  await expect(page.locator('.cm-input-name')).toHaveText(['Text', 'Photo']);

  await app.field('Text').fill('Best kettle');
  const chooser = app.tryIt.locator('input[type=file]');
  await chooser.setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('Words') });
  await expect(app.tryIt).toContainText('a.txt: expected an image, got text/plain');
  await chooser.setInputFiles({ name: 'a.jpg', mimeType: 'image/jpeg', buffer: PNG });
  await expect(app.field('Photo')).toHaveValue(/^image\/png/);

  model.script({ answer: { Summary: 'Liked.', Stars: 'five' } }, { answer: { Summary: 'Liked.', Stars: 5 } });
  expect(await app.direct.run()).toBe('{"Summary":"Liked.","Stars":5}');
  const { model: name, messages } = model.requests[1].body;
  expect(name).toBe('picked');
  expect(messages[1].content[0].text).toBe(
    'Rate Best kettle, not Texts, and [attached file 1]\n\nInputs:\n{"Text":"Best kettle","Photo":"[attached file 1]"}',
  );
  expect(messages[1].content[2].image_url.url).toBe(`data:image/png;base64,${PNG.toString('base64')}`);
  expect(messages[3].content).toContain('Stars: expected');

  await app.button('Save as test').click();
  await app.button('Save test').click();
  await app.tab('Tests').click();
  model.script({ answer: { Summary: 'Liked.', Stars: 4 } });
  await app.button('Run 1 test').click();
  await expect(page.getByRole('status', { name: 'Test results' })).toContainText('1 failed');
  expect(model.requests[0].body.model).toBe('picked');

  // A backup holds the tools and the traces.
  model.script({ status: 401, error: { message: `${KEY} is wrong.` } });
  await app.direct.run();
  await app.goTo('Settings');
  const backup = await app.download(() => app.button('Download a backup').click());
  expect(backup.text).toContain('[key] is wrong');
  expect(backup.text).not.toContain(KEY);
});

test('a script runs AI tools within their grants and limits', async ({ app, run, model }) => {
  const options = { model: model.as() };
  const errorOf = async (...call) => (await run(...call)).error;

  model.script({ answer: { Happy: true } });
  const withPrivate = {
    ...MOOD,
    source: 'Review by userId',
    metadataInputs: { userId: 'id' },
    outputSchema: objectOf({ Happy: { type: 'boolean', description: 'As canary-1 sees it.' } }),
  };
  const hidden = { secrets: { KEY: 'canary-1' }, context: { a: 'canary-2' }, metadata: { id: 'canary-3' } };
  const kept = await run(withPrivate, { Review: 'canary-1' }, { ...options, ...hidden });
  expect([kept.output, kept.warnings]).toEqual([{ Happy: true }, [expect.stringContaining('userId')]]);
  expect(JSON.stringify(model.requests)).not.toContain('canary');

  model.script('Yes.');
  expect(await errorOf(MOOD, {}, options)).toMatchObject({ kind: 'arguments' });
  expect(await errorOf({ ...MOOD, outputSchema: undefined }, {}, options)).toMatchObject({
    kind: 'unavailable',
  });
  expect(model.requests).toEqual([]);
  expect(await errorOf(MOOD, { Review: '' }, options)).toMatchObject({ kind: 'output' });
  expect(model.requests).toHaveLength(3);

  const files = await serveOnLoopback((_request, response, cors) => response.writeHead(200, cors).end(PNG));
  const sees = {
    ...MOOD,
    inputSchema: objectOf({ Review: { type: 'string', contentMediaType: 'image/png' } }),
  };
  const byAddress = { Review: `${files.origin}/a` };
  model.script({ answer: { Happy: false } });
  expect((await errorOf(sees, byAddress, options)).message).toContain('not granted');
  const granted = await run(sees, byAddress, { ...options, grant: [files.host] });
  files.close();
  expect(granted).toMatchObject({
    output: { Happy: false },
    requests: [{ url: byAddress.Review, status: 200 }],
  });
  expect(JSON.stringify(model.requests)).toContain(PNG.toString('base64'));
  expect(JSON.stringify(model.requests)).not.toContain(files.host);

  const items = [{ Review: 'Good' }, { Review: 'Bad' }];
  model.script([['subject', { items }]], { answer: { Happy: true } }, { answer: { Happy: false } }, 'Mixed.');
  const { calls } = await app.api('chat', [{ ...MOOD, batch: true }], 'Rate them.', options);
  expect(calls[0].run.output).toEqual([{ output: { Happy: true } }, { output: { Happy: false } }]);

  model.script(() => new Promise(() => {}));
  const hasty = { ...MOOD, limits: { timeoutMs: 200 } };
  expect(await errorOf(hasty, { Review: '' }, options)).toMatchObject({ kind: 'timeout' });
});

test('the AI examples send their files, and their tests hold for a right answer', async ({ app, model }) => {
  await app.direct.addModel({ baseUrl: model.baseUrl });
  const examples = {
    extract_invoice: ['data:application/pdf;base64,JVBER', { Seller: 'Example Supplies Ltd' }],
    classify_image: ['data:image/png;base64,iVBOR', { Caption: 'Five bars.' }],
  };
  for (const [name, [file, otherOutputs]] of Object.entries(examples)) {
    await app.choose('New tool', 'From an example');
    await app.dialog.getByText(name).click();
    await expect(app.name).toHaveValue(name);
    const tool = await app.stored(name);
    const [right] = tool.tests;
    model.script({ answer: { ...right.expect.contains, ...otherOutputs } });
    expect(JSON.parse(await app.direct.run())).toMatchObject(right.expect.contains);
    expect(JSON.stringify(model.requests[0].body)).toContain(file);
    const results = await app.api('test', tool, { model: model.as() });
    expect(results.map(({ passed }) => passed)).toEqual([true, true]);
  }

  const files = await serveOnLoopback((_request, response, cors) => response.writeHead(200, cors).end(PNG));
  await app.button('Remove file').click();
  await app.field('Picture').fill(`${files.origin}/a.png`);
  await Promise.all([app.run(), app.button('Allow', app.dialog).click()]);
  files.close();
  expect(JSON.stringify(model.requests.at(-1).body)).toContain(PNG.toString('base64'));
});
