import { BUILT_COMMAND, turnLiveServerOn } from '../support/bridge.ts';
import { Command } from '../support/command.ts';
import { Screen } from '../support/screen.ts';
import { js } from '../support/tools.ts';
import { expect, test } from './fixtures.ts';

test('the bridge, from the served page and from a paired copy', async ({ page, site, api }) => {
  const command = await Command.at(BUILT_COMMAND);
  const corsless = js(`return (await fetch('${api.origin}/no-cors')).status`);
  try {
    const served = await command.serve();
    const own = await Screen.open(page, command.url);
    expect((await own.api('run', corsless, {}, { grant: [api.host] })).output).toBe(200);

    const hosted = await Screen.open(page, `${site.url}#/settings`);
    await page.getByLabel('Port', { exact: true }).fill(String(command.port));
    await page.getByRole('button', { name: 'Pair', exact: true }).click();
    served.type(await page.getByLabel('Pairing code').textContent());
    await page.getByText('Connected', { exact: true }).waitFor();
    await turnLiveServerOn(hosted);
    expect(await (await command.client()).text('split_bill', { total: 100, people: 4 })).toContain(
      '[25,25,25,25]',
    );
  } finally {
    await command.close();
  }
});
