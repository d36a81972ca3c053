import { expectNoSeriousFindings } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
import { addModel, serveModel } from '../support/model.ts';
import { objectOf } from '../support/tools.ts';

test('a drafted tool is tested, corrected, and added as code from outside', async ({ app }) => {
  const model = await serveModel();
  await app.direct.setEnv('REGION=eu\nAPI_KEY=sesame-1234');
  await app.choose('New tool', 'Draft with a model');
  await app.dialog.getByRole('link', { name: 'Set up a model' }).click();
  await expect(app.dialog).toBeHidden();
  await expect(app.button('Add a model')).toBeVisible();
  await addModel(app, { baseUrl: model.baseUrl });

  const tests = [{ name: 'Shouts', arguments: { city: 'Oslo' }, expect: { contains: { name: 'OSLO' } } }];
  const inputSchema = objectOf({ city: { type: 'string', description: 'A city.' } });
  const definition = JSON.stringify({ name: 'shout', description: 'Shouts.', inputSchema, tests });
  const withCode = (body) =>
    `\`\`\`json\n${definition}\n\`\`\`\n\`\`\`js\nfunction main(city) { ${body} }\n\`\`\``;
  const sound = 'return { name: city.toUpperCase(), region: env.REGION };';
  model.script(withCode('return ('), withCode('return { name: city, more: city.lenght };'), withCode(sound));

  await app.choose('New tool', 'Draft with a model');
  await app.dialog.getByLabel('What should the tool do?').fill('Shout a city. The key is sesame-1234.');
  await app.button('Draft').click();
  await expect(app.dialog).toContainText('1 of 1 test passed, after 3 attempts');
  expect(model.requests.map(({ body }) => body.messages.at(-1).content)).toEqual([
    'Shout a city. The key is [secret API_KEY].',
    expect.stringContaining('does not parse at line 1'),
    expect.stringMatching(
      /Line 1: Property 'lenght'.*expects {"name":"OSLO"}, but the run gave {"name":"Oslo"}/s,
    ),
  ]);
  await expect(app.dialog.getByRole('group', { name: 'New code' })).toContainText(sound);
  await expectNoSeriousFindings(app, 'drafted tool');
  expect(await app.stored('shout')).toBeUndefined();

  await app.button('Accept').dblclick();
  await expect(app.name).toHaveValue('shout');
  expect(await app.api('list')).toHaveLength(2);
  expect(await app.direct.run()).toBe('{"name":"OSLO"}');
  await model.close();
});
