import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { secretRedactor } from '../../src/runtime/secrets.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { CALLS, EXAMPLES } from './calls.ts';
import { ENGINE_DECIDES } from './differences.ts';
import { Server } from './server.ts';

const test = base.extend({
  kind: ['', { option: true, scope: 'worker' }],

  served: [
    async ({ kind }, use) => {
      const server = new Server(kind, () => true);
      const variables = CALLS.flatMap(({ options }) => [options?.env, options?.secrets]);
      await use({ server, client: await server.overStdio({ env: Object.assign({}, ...variables) }) });
      await server.close();
    },
    { scope: 'worker' },
  ],
});

async function callServer({ server, client }, name, args = {}, { context, metadata, memory = {} } = {}) {
  server.write('memory.json', JSON.stringify({ session: { default: memory } }));
  const { content, isError, _meta } = await client.callTool({
    name,
    arguments: typeof args === 'string' ? JSON.parse(args.trim() || '{}') : args,
    _meta: {
      'toolwright/session': 'default',
      'toolwright/context': context,
      'toolwright/metadata': metadata,
    },
  });
  return {
    ok: !isError,
    sent: content.length === 1 && content[0].type === 'text' ? content[0].text : content,
    error: _meta['toolwright/error'],
    artifacts: _meta['toolwright/artifacts'],
    context: JSON.parse(JSON.stringify(_meta['toolwright/context']).replace(/ \[sealed [\w-]+\]/g, '')),
    warnings: _meta['toolwright/warnings'],
    memory: JSON.parse(server.read('memory.json')).session?.default ?? {},
  };
}

/** What a server writes to stderr for this run. */
function logsOf(name, { logs }) {
  return logs.map(({ level, message }) => `${name} ${level}: ${message}\n`).join('');
}

async function expectSameResult(run, served, { title, tool, args, options }) {
  served.server.logs = '';
  const [onPage, fromServer] = await Promise.all([
    run(tool, args, options),
    callServer(served, tool.name, args, options),
  ]);
  const { ok, forModel, content, artifacts, context, warnings, memory } = onPage;
  // No client is sent a stack.
  const error = onPage.error && { ...onPage.error, stack: undefined, causes: undefined };
  const expected = { ok, sent: content ?? forModel, error, artifacts, context, warnings, memory };
  // The file keeps a secret's real value.
  fromServer.memory = secretRedactor(Object.entries(options?.secrets ?? {}))(fromServer.memory);
  for (const result of [expected, fromServer]) {
    for (const field of ENGINE_DECIDES[title] ?? []) delete result.error?.[field];
    if (ENGINE_DECIDES[title]?.includes('message')) delete result.sent;
  }
  expect(fromServer).toEqual(expected);
  await expect.poll(() => served.server.logs).toContain(logsOf(tool.name, onPage));
}

for (const { name, kind, args } of EXAMPLES) {
  test(`the example ${name}`, { tag: `@${kind}` }, async ({ run, served }) => {
    const library = JSON.parse(readFileSync(join(process.env.SERVERS_HOME, 'library.json'), 'utf8'));
    const tool = library.find((each) => each.name === name);
    for (const values of [args, ...tool.tests.map((saved) => saved.arguments)])
      await expectSameResult(run, served, { tool, args: values });
  });
}

for (const call of CALLS)
  test(call.title, { tag: `@${call.kind}` }, ({ run, served }) => expectSameResult(run, served, call));
