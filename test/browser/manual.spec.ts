// Runs the manual's examples, read from its pages.
import { readFileSync } from 'node:fs';
import { expect, test } from '../support/fixtures.ts';
import { serveModel } from '../support/model.ts';
import { js, py } from '../support/tools.ts';

const DOCS = new URL('../../docs/', import.meta.url);

function example(page, language) {
  const text = readFileSync(new URL(`${page}.md`, DOCS), 'utf8');
  return text.split(`\`\`\`${language}\n`)[1].split('```')[0];
}

test('the example tools run', async ({ shared: app }) => {
  const outputOf = async (...call) => (await app.api('run', ...call)).output;
  const read = async (name, text) => (await app.read(name, text)).tools[0];

  const shortest = await app.api('parse', py(example('writing-tools', 'python')));
  expect(await outputOf(shortest, { city: 'Oslo' })).toEqual({ city: 'Oslo', days: 3 });
  expect(await outputOf(await read('a.json', example('file-format', 'json')), { n: 4 })).toBe(8);
  expect(await outputOf(await read('a.ts', example('from-kikoyu', 'ts')), { items: 41 })).toEqual({
    pages: 3,
  });
  expect(await outputOf(await read('', example('frameworks', 'python')), { net: 100 })).toBe(125);

  const orders = js(example('javascript', 'js'), { customer: 'string' });
  const http = [{ url: 'https://api.example.com/orders?customer=c1', body: [7] }];
  expect(await outputOf(orders, { customer: 'c1' }, { http })).toEqual([7]);

  const source =
    'return { converted: amount * (await (await fetch("https://api.example.com/rate")).json()).rate }';
  const converter = js(source, { amount: 'number' }, { tests: [JSON.parse(example('testing', 'json'))] });
  expect(await app.api('test', converter)).toMatchObject([{ passed: true }]);
});

test("the tutorial's tool gets its inputs from its code, and sends its secret", async ({ app, page }) => {
  const issue = { number: 7, title: 'A typo', html_url: 'https://example.com/7' };
  const requests = [];
  await page.route('https://api.github.com/search/issues?*', (route) => {
    requests.push(route.request());
    return route.fulfill({ json: { items: [issue] }, headers: { 'access-control-allow-origin': '*' } });
  });
  await app.create('JavaScript', 'list_open_issues');
  await app.setText(example('tutorial', 'js'));
  await app.tab('Inputs').click();
  await app.button('Parse').click();
  await app.button('Apply').click();
  await app.tab('Access').click();
  await app.addItem('variable', { Name: 'GITHUB_TOKEN', Secret: true, Required: true });
  await app.tryIt.getByLabel('GITHUB_TOKEN needs a value').fill('a-made-up-token');
  await app.button('Save', app.tryIt).click();
  await app.field('repository').fill('nodejs/node');
  await app.button('Run').click();
  await app.button('Allow').click();

  await expect(app.answer).toContainText('A typo');
  expect(requests.map((request) => request.headers().authorization)).toEqual(['Bearer a-made-up-token']);
  expect(new URL(requests[0].url()).searchParams.get('per_page')).toBe('5');
});

test('the example table and suite give the same cases', async ({ app }) => {
  const text = example('evaluations', 'json');
  await app.api('save', [js('return 1', { city: 'string' }, { name: 'get_weather' })]);
  await app.goTo('Evaluations');
  await app.button('New suite').click();
  await app.choose('Add several', 'From a table');
  await app.page.getByLabel('Text of the table').fill(example('evaluations', 'csv'));
  await app.button('Add 2 cases').click();
  const exported = async () => JSON.parse((await app.download(() => app.button('Export').click())).text);
  expect(JSON.parse(text).cases).toMatchObject((await exported()).cases);

  await app.goTo('Evaluations');
  const [chooser] = await Promise.all([
    app.page.waitForEvent('filechooser'),
    app.button('Import a suite').click(),
  ]);
  await chooser.setFiles({ name: 'a.suite.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  await expect(app.page.getByLabel('Suite name')).toHaveValue('Weather');
  expect(await exported()).toEqual(JSON.parse(text));
});

test('the example scripts run', async ({ app }) => {
  const evaluate = (script, result) => app.inPage(`(async () => { ${script}; return ${result}; })()`);
  expect(await evaluate(example('scripting', 'js'), 'run.output.shares')).toEqual([20, 20]);

  const server = await serveModel([['split_bill', { total: 90, people: 3 }]], 'Thirty each.', {
    answer: { Happy: true },
  });
  const model = server.as();
  const chat = example('models', 'js').replace('http://localhost:11434/v1', model.baseUrl);
  // Otherwise the request would go to whatever runs at the example's own address.
  expect(chat).toContain(model.baseUrl);
  expect(await evaluate(chat, '[text, calls[0].run.output.shares]')).toEqual(['Thirty each.', [30, 30, 30]]);

  const given = `const tool = ${example('ai-tools', 'json')}, model = ${JSON.stringify(model)};`;
  expect(await evaluate(given + example('ai-tools', 'js'), 'run.output')).toEqual({ Happy: true });
  await server.close();
});
