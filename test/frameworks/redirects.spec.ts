// Python's HTTP clients must do with a redirect through the bridge what they do in real Python.
import { readFileSync } from 'node:fs';
import { test } from '../support/bridge.ts';
import { expect } from '../support/fixtures.ts';
import { useSources } from '../support/package-sources.ts';
import { runAndReplay, serveRedirectingApi } from '../support/redirecting-api.ts';
import { py } from '../support/tools.ts';
import { serveWheels } from '../wheels/fixtures.ts';
import { printedByPython } from './real.ts';

const SOURCE = readFileSync(new URL('at-home/redirects.py', import.meta.url), 'utf8');

test('redirects and their cookies are as in real Python, also in a replay', async ({
  command,
  openServed,
}) => {
  const [api, other, wheels] = [
    await serveRedirectingApi(),
    await serveRedirectingApi(),
    await serveWheels(),
  ];
  await command.serve();
  const app = await openServed();
  await useSources(app, wheels);

  const comparing = `compare("${api.origin}", "${other.origin}")`;
  const real = await printedByPython(
    `${SOURCE}\nimport asyncio\nprint(json.dumps(asyncio.run(${comparing})))`,
  );
  const tool = py(`${SOURCE}\nreturn await ${comparing}`, {}, { packages: ['httpx', 'requests', 'urllib3'] });
  for (const { error, output, warnings } of await runAndReplay(app, tool, [api.host, other.host]))
    expect([error ?? output, warnings]).toEqual([JSON.parse(real), []]);
  for (const server of [api, other, wheels]) server.close();
});
