import { serveOnLoopback } from '../support/api.ts';
import { expectNoSeriousFindings } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
import * as origins from '../support/origins.ts';

const { zipOf, ...files } = origins;

test('tools from every origin give what they gave there', async ({ shared: app }) => {
  for (const { file, content, runs } of Object.values(files).flat()) {
    const { tools, problems } = await app.read(file, content);
    expect.soft(problems, file).toEqual([]);
    for (const [name, [values, output, fixtures]] of Object.entries(runs)) {
      const tool = tools.find((each) => each.name === name);
      expect(tool, `${name} of ${file}`).toBeDefined();
      const run = await app.api('run', tool, values, { http: [], ...fixtures });
      expect.soft(run.error ?? run.output, `${name} of ${file}`).toEqual(output);
    }
  }
});

test('the dialog takes several files, a zip, pasted text and an address', async ({ app }) => {
  const tick = (name) => app.dialog.getByRole('checkbox', { name, exact: true });
  async function finish(count) {
    await app.button(`Import ${count}`).click();
    await expect(app.dialog).toBeHidden();
  }

  await app.pickFiles(
    { name: 'route.ts', text: origins.VERCEL_AI.content },
    { name: 'harbour.zip', text: origins.FASTMCP_PROJECT.content },
    { name: 'broken.py', text: 'x = 1\ndef a(:' },
  );
  await expect(app.dialog).toContainText('broken.py: Line 2');
  await expect(tick('fee_for')).toBeHidden();
  await tick('confirm').uncheck();
  await app.button('1 warning of confirm').click();
  await expect(app.dialog).toContainText(/What will not work.*definition without code/s);
  await app.button(/notes? of tide$/).click();
  await expect(app.dialog).toContainText(/What to know.*tides\.test/s);
  await expectNoSeriousFindings(app, 'the preview of an import');
  await finish('2 tools');

  await app.button('Import').first().click();
  await app.dialog
    .getByLabel('Text to import')
    .fill('curl "https://tides.test/ports?name=Oslo" -H "Authorization: Bearer abc123abc123"');
  await expect(app.dialog.getByLabel('Code of get_tides_ports')).toHaveValue(/env\.TIDES_TOKEN/);
  await finish('1 tool');

  const paths = Array.from({ length: 12 }, (_, n) => `  /buoys/${n}: { get: { operationId: buoy_${n} } }`);
  const document = `openapi: 3.1.0\ninfo: { title: Buoys }\npaths:\n${paths.join('\n')}`;
  const host = await serveOnLoopback((_, response, cors) =>
    response.writeHead(200, cors).end(zipOf({ 'api.yaml': document, 'logo.png': '?' })),
  );
  await app.button('Import').first().click();
  await app.dialog.getByLabel('URL of a file').fill(`${host.origin}/download`);
  await app.button('Fetch').click();
  await expect(app.dialog).toContainText('12 tools found. Select those you want.');
  await app.dialog.getByLabel('Search these tools').fill('/buoys/11');
  await tick('All that are listed').check();
  await finish('1 tool');
  host.close();

  const tools = await app.api('list');
  expect(tools.map(({ name }) => name).sort()).toEqual([
    'buoy_11',
    'get_tides_ports',
    'harbour_fee',
    'split_bill',
    'tide',
  ]);
  expect(JSON.stringify(tools)).not.toContain('abc123');
});
