// npm packages, through `toolwright.run`. test/unit/npm-*.test.ts has the resolver's and the bundler's cases.
import { expect, test as base } from '../support/fixtures.ts';
import { packageOf, serveNpm } from '../support/npm-registry.ts';
import { js } from '../support/tools.ts';

const only = (name, code) => packageOf(name, '1.0.0', { files: { 'index.js': code } });

const test = base.extend({
  registry: [
    async ({ shared }, use) => {
      const registry = await serveNpm([]);
      await shared.api('setRegistries', { npm: registry.origin });
      await use(registry);
      registry.close();
    },
    { scope: 'worker' },
  ],
});

test("no run's variables, clock or random numbers reach another through a package", async ({
  run,
  registry,
}) => {
  registry.packages.push(
    only(
      'at-load',
      'module.exports = [process.env.REGION, Date.now(), Math.random()]; console.log("loaded")',
    ),
    only(
      'keeper',
      'const [{ env }, { now }, { random }] = [process, Date, Math]; module.exports = { calls: 0, read: () => [env.REGION, now(), random()] }',
    ),
    only('key', 'exports.region = process.env.REGION'),
    only('slow', 'const end = Date.now() + 1200; while (Date.now() < end && Date.now() > 1e12);'),
  );
  const tool = js(
    `import atLoad from 'at-load'; import keeper from 'keeper'; import { region } from 'key'; import 'slow';
    return { atLoad, later: keeper.read(), calls: ++keeper.calls, region }`,
    {},
    { limits: { timeoutMs: 1000 } },
  );
  const first = await run(tool, {}, { env: { REGION: 'eu' }, now: '1970-01-01T00:00:01Z' });
  // Its loading takes longer than its time limit.
  const second = await run(tool, {}, { env: { REGION: 'us' } });
  const drawn = expect.any(Number);
  expect(first.output).toEqual({
    atLoad: ['eu', 1000, drawn],
    later: ['eu', 1000, drawn],
    calls: 1,
    region: 'eu',
  });
  expect(second).toMatchObject({ output: { calls: 1, region: 'us' }, logs: [{ message: 'loaded' }] });
  for (const [region, time, number] of [second.output.atLoad, second.output.later]) {
    expect([region, time > 1e12]).toEqual(['us', true]);
    expect([first.output.atLoad[2], first.output.later[2]]).not.toContain(number);
  }
});

test('a package loads when the code asks for it, and sees what the code has set', async ({
  run,
  registry,
}) => {
  registry.packages.push(
    only('moded', 'exports.mode = process.env.MODE'),
    only('patcher', 'Array.prototype.sum = 1'),
  );
  const source = "if (false) require('patcher'); return [require('moded').mode ?? null, 'sum' in []]";
  expect((await run(js(source))).output).toEqual([null, false]);
  expect((await run(js(`process.env.MODE = 'fast'; ${source}`))).output).toEqual(['fast', false]);
  expect((await run(js("import { MODE } from 'moded'"))).error.message).toMatch(
    /moded has no export named "MODE"/,
  );
});

test('packages load in the order of their imports, even if one needs a run', async ({ run, registry }) => {
  registry.packages.push(
    only('polyfill', 'globalThis.since = Date.now()'),
    only('dependent', 'module.exports = typeof since'),
  );
  expect((await run(js("import 'polyfill'; import seen from 'dependent'; return seen"))).output).toBe(
    'number',
  );
});

test('a package says what it needed, and only when it needs it', async ({ run, registry }) => {
  registry.packages.push(
    only(
      'client',
      "const net = require('net'); class Pool extends net.Socket {}; exports.quote = (a) => `'${a}'`; exports.connect = () => net.connect(1)",
    ),
    packageOf('addon', '1.0.0', { files: { 'index.js': "require('./fast.node')", 'fast.node': '' } }),
    only('painter', 'document.title'),
    packageOf('words', '1.0.0', {
      files: {
        'index.js': "module.exports = require('fs').readFileSync(__dirname + '/list.txt', 'utf8')",
        'list.txt': 'a b',
      },
    }),
  );
  const tool = js(
    `const uses = { quote: () => require('client').quote(require('words')), connect: () => require('client').connect(),
      addon: () => require('addon'), painter: () => require('painter'), absent: () => require('absent') };
    return uses[use]()`,
    { use: 'string' },
  );
  expect(await run(tool, { use: 'quote' })).toMatchObject({ output: "'a b'" });
  for (const [use, message] of Object.entries({
    connect: /client needs connect of Node's "net" module.*no sockets/,
    addon: /addon@1\.0\.0 needs native code/,
    painter: /"painter" failed as it loaded.*document/,
    absent: /has no package named absent/,
  }))
    expect((await run(tool, { use })).error).toMatchObject({
      kind: 'unavailable',
      message: expect.stringMatching(message),
    });
});

test('a download that fails half-way is taken up again, and then works offline', async ({ loadTab }) => {
  const [whole, cut] = [packageOf('whole', '1.0.0'), { ...packageOf('cut', '1.0.0'), isCut: true }];
  const top = packageOf('top', '1.0.0', {
    dependencies: { whole: '1', cut: '1' },
    files: { 'index.js': "module.exports = [require('whole'), require('cut')]" },
  });
  const registry = await serveNpm([top, whole, cut]);
  const app = await loadTab();
  await app.api('setRegistries', { npm: registry.origin });
  const tool = js("return require('top')");
  expect((await app.api('run', tool)).error.message).toMatch(/The package cut could not be fetched/);

  cut.isCut = false;
  expect((await app.api('run', tool)).output).toEqual(['whole@1.0.0', 'cut@1.0.0']);
  expect(registry.hits.filter((url) => url.startsWith('/whole/-/'))).toHaveLength(1);

  registry.close();
  expect((await (await loadTab()).api('run', tool)).output).toEqual(['whole@1.0.0', 'cut@1.0.0']);
});
