import { expectNoSeriousFindings } from '../support/axe.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { modelFixture } from '../support/model.ts';
import { Chat } from '../support/playground.ts';
import { js } from '../support/tools.ts';

const test = base.extend({ model: modelFixture });

const city = { city: { type: 'string', description: 'A city.' } };
const described = (name, description, more) =>
  js('throw new Error("Ran.")', city, { name, description, ...more });
const WEATHER_AND_CLIMATE = [
  described('weather', 'Now.'),
  described('climate', 'Averages.', { batch: true }),
];
const CASES = [
  { prompt: 'Oslo', tool: 'weather', arguments: { city: 'Oslo' } },
  { prompt: 'Rome', tool: 'weather', arguments: { city: 'Rome' } },
  { prompt: 'Lima', tool: 'climate', arguments: { city: 'Lima' } },
  { prompt: 'Kyiv', tool: 'weather' },
  { prompt: 'Hello', tool: null },
  { prompt: 'Lost', tool: 'weather' },
];
const ROUTING = JSON.stringify({
  formatVersion: 1,
  name: 'Routing',
  tools: ['climate', 'weather'],
  cases: CASES,
});
const promptOf = ({ messages }) => messages.at(-1).content;
const ratesOf = (app, name) => app.page.getByRole('group', { name }).getByRole('definition');

async function importSuite(app, text) {
  await app.goTo('Evaluations');
  const choosing = app.page.waitForEvent('filechooser');
  await app.button('Import a suite').click();
  await (
    await choosing
  ).setFiles({ name: 'a.suite.json', mimeType: 'application/json', buffer: Buffer.from(text) });
}

async function renameModel(app, name) {
  await app.goTo('Models');
  await app.button('Edit').click();
  const form = app.page.getByRole('form', { name: 'Model' });
  await app.fill(form, { 'Model name': name });
  await app.button('Save', form).click();
  await form.waitFor({ state: 'hidden' });
  await app.page.goBack();
}

test('cases are typed, checked against their tool, and added from a table', async ({ app, page, model }) => {
  await app.api('save', WEATHER_AND_CLIMATE);
  await app.goTo('Evaluations');
  await app.button('New suite').click();
  await page.keyboard.type('Routing');
  await app.button('Add a case').click();
  await page.keyboard.type('Oslo');
  const first = page.getByRole('group', { name: 'Case 1' });
  await app.fill(first, { 'Expected tool': 'weather', 'Expected arguments': '{"town": "Oslo"}' });
  await app.button('Run').click();
  await expect(page.getByRole('alert')).toContainText('Case 1: weather has no input "town"');
  expect(model.requests).toEqual([]);
  await app.fill(first, { 'Expected arguments': '{"city": "Oslo"}' });

  await app.choose('Add several', 'From a table');
  const rows = ['Rome;weather;Rome', 'Lima;climate;Lima', 'Kyiv;weather;', 'Hello;none;', 'Lost;weather;'];
  await page.getByLabel('Text of the table').fill(['Prompt;Tool;City', ...rows].join('\n'));
  await app.button('Add 5 cases').click();
  await expectNoSeriousFindings(app, 'cases');
  const file = await app.download(() => app.button('Export').click());
  expect(JSON.parse(file.text)).toMatchObject({ name: 'Routing', cases: CASES });
});

test('the figures of an evaluation match its scripted replies, and it is resumed', async ({
  app,
  page,
  model,
}) => {
  await app.api('save', WEATHER_AND_CLIMATE);
  await importSuite(app, ROUTING);
  const weatherIn = (name) => [['weather', { city: name }]];
  const climateIn = (name) => [['climate', { items: [{ city: name }] }]];
  const replies = {
    Oslo: [
      { status: 429, error: { message: 'Slow down.' }, retryAfter: 1 },
      ...Array(3).fill(weatherIn('Oslo')),
    ],
    Rome: [weatherIn('Roma'), weatherIn('Roma'), weatherIn('Roma')],
    Lima: [climateIn('Lima'), climateIn('Lima'), climateIn('Lima')],
    Kyiv: [weatherIn(7), climateIn('Kyiv'), climateIn('Kyiv')],
    Hello: ['Hi.', 'Hi.', weatherIn('Hello')],
    Lost: Array(3).fill({ status: 400, error: { message: 'Not today.' } }),
  };
  model.script((request) => replies[promptOf(request)].shift());
  await app.button('Run').click();
  await expect(page.getByText('No answer to 3 of 18 requests')).toContainText('Not today.');
  expect(model.requests).toHaveLength(19);

  const figures = [
    /^53% 19–85%, 5 cases/, // 1, 0, 1, 0 and 2/3
    /^80% 38–96%, 5 cases/, // 1, 1, 1, 1/3 and 2/3
    /^75% 30–95%, 4 cases/, // 1, 1, 1 and 0
    /^67% 21–94%, 3 cases/, // 1, 0 and 1
  ];
  await expect(ratesOf(app, /draft$/)).toHaveText(figures);
  await expect(page.getByRole('table').getByRole('cell')).toHaveText([
    /Expected/,
    ...['3', '', ''],
    ...['2', '7', ''],
    ...['', '1', '2'],
  ]);
  await expect(page.getByRole('article')).toContainText([
    /Wrong arguments.*3 of 3.*city: expected "Rome", but got "Roma"/,
    /Case 4/,
    /Case 4/,
    /Wrong tool.*1 of 3.*Hello/,
  ]);
  await expectNoSeriousFindings(app, 'results');

  await app.reopen();
  await expect(ratesOf(app, /draft$/)).toHaveText(figures);
  model.script(weatherIn('Anywhere'));
  await app.button('Resume').click();
  await expect(ratesOf(app, /draft$/).first()).toHaveText(/^61% .* 6 cases/);
  expect(model.requests).toHaveLength(3);
  await app.goTo('Traces');
  await expect(page.getByText('No runs yet')).toBeVisible();
});

test('a suite is imported under a free name, unless it is of a newer version', async ({ app, page }) => {
  await importSuite(app, ROUTING);
  const file = await app.download(() => app.button('Export').click());
  await importSuite(app, file.text.replace('"formatVersion": 1', '"formatVersion": 2'));
  await expect(page.getByRole('alert')).toContainText('newer Toolwright');
  await importSuite(app, file.text);
  await expect(page.getByLabel('Suite name')).toHaveValue('Routing 2');
  await expect(page.getByRole('group', { name: 'Case 3' }).getByLabel('Expected arguments')).toHaveValue(
    '{"city":"Lima"}',
  );
});

async function publishVagueTool(app) {
  await app.direct.setEnv('API_KEY=sesame-1234');
  await app.direct.load(
    described('weather', 'Vague.', {
      source: '// sesame-1234',
      variables: [{ name: 'API_KEY', secret: true }],
    }),
  );
  await app.direct.publish();
}

test("a model's description is shown before it is accepted", async ({ app, model }) => {
  await publishVagueTool(app);
  model.script('Gives the forecast.');
  await app.button('Improve with a model').click();
  await app.button('Suggest').click();
  await expect(app.editor('Right side')).toHaveText('Gives the forecast.');
  expect(JSON.stringify(model.requests)).not.toContain('sesame');
  expect((await app.stored('weather')).description).toBe('Vague.');
  await app.button('Accept').click();
  await expect(app.description).toHaveValue('Gives the forecast.');
});

test('a comparison on cases that a model wrote shows that the draft is better', async ({
  app,
  page,
  model,
}) => {
  await publishVagueTool(app);
  await app.description.fill('Gives the forecast.');
  await importSuite(
    app,
    '{"formatVersion": 1, "system": "Use sesame-1234.", "tools": ["weather"], "cases": []}',
  );
  model.script(JSON.stringify({ cases: [...'ABCDEFG'].map((prompt) => ({ prompt, tool: 'weather' })) }));
  await app.choose('Add several', 'Ask a model');
  await app.button('Write cases').click();
  await app.button('Add 7 cases').click();
  await expect(page.getByText('Model-written', { exact: true })).toHaveCount(7);

  const reply = ({ tools }) =>
    tools[0].function.description === 'Vague.' ? 'No idea.' : [['weather', { city: 'X' }]];
  model.script((request) => (promptOf(request) < 'C' ? reply(request) : new Promise(() => {})));
  await app.fill(page, { Versions: 'both', 'Ask each case': '1' });
  await app.button('Run').click();
  await expect(page.getByText('4 of 14 requests')).toBeVisible();
  await app.button('Stop').click();
  await expect(page.getByText('The difference could be chance')).toBeVisible();

  model.script(reply);
  await renameModel(app, 'another');
  await app.button('Resume').click();
  await expect(page.getByText('has been changed since it answered')).toBeVisible();
  expect(model.requests).toEqual([]);
  await renameModel(app, 'scripted');
  await app.button('Resume').click();
  await expect(page.getByText('The draft is better')).toBeVisible();
  await expect(page.getByText('better on 7 and worse on 0')).toContainText('1.6% of the time');
  expect(JSON.stringify(model.requests)).not.toContain('sesame');
  await expect(ratesOf(app, /published$/).first()).toHaveText(/^0% /);
});

test('a conversation becomes cases, on which two models are measured', async ({ app, model }) => {
  const { page } = app;
  await app.direct.addModel({ name: 'silent', baseUrl: model.baseUrl });
  await app.api('save', [described('weather', 'Now.')]);
  const chat = await Chat.open(app, { 'Use drafts, not published versions': true });
  model.script([['weather', { city: 7 }]], [['weather', { city: 'Oslo' }]], 'Rain.');
  await chat.ask('Rain in Oslo?');
  await chat.ask('Thanks.');

  await app.goTo('Evaluations');
  await app.button('New suite').click();
  await app.choose('Add several', 'From a conversation');
  await app.button('Add 1 case').click();
  await expect(page.getByLabel('Expected arguments')).toHaveValue('{"city":"Oslo"}');

  model.script((request) => (request.model === 'silent' ? 'No idea.' : [['weather', { city: 'Oslo' }]]));
  const tickOf = (name) => page.getByRole('checkbox', { name });
  await tickOf('scripted').click();
  await expect(tickOf('scripted')).toBeChecked();
  await tickOf('silent').check();
  await app.button('Run').click();
  await expect(ratesOf(app, /^silent/).first()).toHaveText(/^0% 0–79%, 1 case/);
  await expect(ratesOf(app, /^scripted/).first()).toHaveText(/^100% 21–100%, 1 case/);
});
