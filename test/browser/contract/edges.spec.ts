// Each limit of the contract, at it and one past it. The large values are made in the page.
// test/python has the lines of logs, and test/unit/tool-file.test.ts the limits of a file.
import { serveOnLoopback } from '../../support/api.ts';
import { expect, test } from '../../support/fixtures.ts';
import { js, py } from '../../support/tools.ts';

const MB = 2 ** 20;
const nested = (depth) => `{"n":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;

/** Gives what the run complained of. `padding` is the length of the argument `text`. */
const run = (page, tool, { args = '{}', padding, grant = [] } = {}) =>
  page.evaluate(
    async ([subject, text, length, options]) => {
      const sent = length ? `{"text":"${'x'.repeat(length)}"}` : text;
      const { error, warnings } = await window.toolwright.run(subject, sent, options);
      return error?.message ?? warnings.filter((warning) => warning.includes('passed the limit')).join();
    },
    [tool, args, padding, { grant }],
  );

const limited = (page, limits) => run(page, js('return 1', {}, { limits }));

async function download(page, bytes) {
  const server = await serveOnLoopback((_request, response, cors) =>
    response.writeHead(200, cors).end(Buffer.alloc(bytes)),
  );
  const tool = js(`await (await fetch("${server.origin}")).arrayBuffer(); return 1`);
  return run(page, tool, { grant: [server.host] }).finally(server.close);
}

const EDGES = {
  time: [/180000 ms/, 180_000, (page, timeoutMs) => limited(page, { timeoutMs })],
  'the most memory': [/2048 MB/, 2048, (page, memoryMb) => limited(page, { memoryMb })],
  'the least memory': [/from 32/, -32, (page, negated) => limited(page, { memoryMb: -negated })],
  source: [/1 MB/, MB, (page, bytes) => run(page, js('return 1 //'.padEnd(bytes, 'x')))],
  'the size of arguments': [
    /16 MB/,
    16 * MB,
    (page, bytes) => run(page, js('return 1'), { padding: bytes - '{"text":""}'.length }),
  ],
  'the depth of arguments': [
    /200 levels/,
    200,
    (page, depth) => run(page, js('return 1'), { args: nested(depth) }),
  ],
  'a JavaScript result': [
    /16 MB/,
    16 * MB,
    (page, bytes) => run(page, js(`return "x".repeat(${bytes - 2})`)),
  ],
  'a Python result': [/16 MB/, 16 * MB, (page, bytes) => run(page, py(`return "x" * ${bytes - 2}`))],
  'a response': [/16 MB/, 16 * MB, download],
  'the size of logs': [
    /1 MB/,
    MB,
    (page, bytes) => run(page, js(`console.log("x".repeat(${bytes})); return 1`)),
  ],
  'a memory record': [
    /1 MB/,
    MB,
    (page, bytes) =>
      run(page, js(`await memory.set_content("s", { a: "x".repeat(${bytes - 8}) }); return 1`)),
  ],
};

for (const [name, [refusal, limit, attempt]] of Object.entries(EDGES)) {
  test(`the limit on ${name} allows a value at it, and refuses the next by name`, async ({ shared }) => {
    expect(await attempt(shared.page, limit)).toBe('');
    expect(await attempt(shared.page, limit + 1)).toMatch(refusal);
  });
}
