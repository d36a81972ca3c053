// A call from an MCP client into the open page, against one to a server that was written by hand.
import { fileURLToPath } from 'node:url';
import { test, turnLiveServerOn } from '../support/bridge.ts';
import { expect } from '../support/fixtures.ts';
import { js } from '../support/tools.ts';
import { elapsedMs, middleOf, report } from './measure.ts';

const BY_HAND = fileURLToPath(new URL('../support/stdio-server.js', import.meta.url));
const WARM_UP_ROUNDS = 100;
const ROUNDS = 301;

async function callMs(client, n) {
  let text;
  const ms = await elapsedMs(async () => (text = await client.text('twice', { n })));
  expect(text).toBe(String(2 * n));
  return ms;
}

/** What Try it does, with its trace, and with nothing on screen to draw. */
async function ownCallMs(app, given) {
  const { ms, output } = await app.inPage(async (n) => {
    const { opening, loadCalls } = window[Symbol.for('toolwright.lifecycle')];
    const [workspace, { runInWorkspace }] = await Promise.all([opening, loadCalls()]);
    const [{ id, draft, provenance, grants }] = await workspace.tools.read([
      workspace.library.idNamed('twice'),
    ]);
    const request = { toolId: id, tool: draft.tool, provenance, grants, caller: 'Try it' };
    const started = performance.now();
    const { run } = await runInWorkspace({ ...request, argumentsText: JSON.stringify({ n }) }, workspace);
    return { ms: performance.now() - started, output: run.output };
  }, given);
  expect(output).toBe(2 * given);
  return ms;
}

test('a call through toolwright mcp', async ({ command, openServed }) => {
  await command.serve();
  const app = await openServed();
  await app.api('save', [js('return 2 * n', { n: 'number' }, { name: 'twice' })]);
  await turnLiveServerOn(app);
  const bridged = await command.client();
  const byHand = await command.client({ launch: { command: process.execPath, args: [BY_HAND] } });

  // By turns, since a trace takes longer to write as they pile up, and varies by more than the bridge takes.
  const rounds = [];
  for (let n = 0; n < WARM_UP_ROUNDS + ROUNDS; n++) {
    const ours = await callMs(bridged, n);
    const hand = await callMs(byHand, n);
    const own = await ownCallMs(app, n);
    rounds.push({ ours, hand, own, added: ours - own });
  }
  const medianOf = (kind) => middleOf(rounds.slice(WARM_UP_ROUNDS).map((round) => round[kind]));
  report('A call through `toolwright mcp`', medianOf('ours'), [
    "The page's own call, with its trace",
    medianOf('own'),
  ]);
  report(
    'What the bridge adds to that',
    medianOf('added'),
    ['A call to a hand-written stdio server', medianOf('hand')],
    { target: 5 },
  );
});
