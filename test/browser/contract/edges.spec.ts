// Each limit of the contract, at it and one past it. The large values are made in the page.
import { serveOnLoopback } from '../../support/api.ts';
import { expect, test } from '../../support/fixtures.ts';
import { js, py } from '../../support/tools.ts';

const MB = 2 ** 20;
const nested = (depth) => `{"n":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;

test('each limit allows a value at it, and refuses the next by name', async ({ shared: app }) => {
  const server = await serveOnLoopback(({ url }, response, cors) =>
    response.writeHead(200, cors).end(Buffer.alloc(Number(url.slice(1)))),
  );
  /** Gives what the run complained of. `padding` is the length of the argument `text`. */
  const run = (tool, { args = '{}', padding } = {}) =>
    app.page.evaluate(
      async ([subject, text, length, host]) => {
        const sent = length ? `{"text":"${'x'.repeat(length)}"}` : text;
        const { error, warnings } = await window.toolwright.run(subject, sent, { grant: [host] });
        return error?.message ?? warnings.filter((warning) => warning.includes('passed the limit')).join();
      },
      [tool, args, padding, server.host],
    );
  const read = (count, bytes = 0) =>
    app.page.evaluate(
      async ([length, size]) => {
        const tools = Array.from({ length }, (_, n) => ({ name: `t${n}`, inputSchema: {} }));
        const text = JSON.stringify({ formatVersion: 1, tools }).padEnd(size);
        return (await window.toolwright.read(new File([text], 'tools.json'))).problems.join();
      },
      [count, bytes],
    );
  const limited = (limits) => run(js('return 1', {}, { limits }));

  const edges = [
    [/180000 ms/, 180_000, (timeoutMs) => limited({ timeoutMs })],
    [/2048 MB/, 2048, (memoryMb) => limited({ memoryMb })],
    [/from 32/, -32, (negated) => limited({ memoryMb: -negated })],
    [/1 MB/, MB, (bytes) => run(js('return 1 //'.padEnd(bytes, 'x')))],
    [/16 MB/, 16 * MB, (bytes) => run(js('return 1'), { padding: bytes - '{"text":""}'.length })],
    [/200 levels/, 200, (depth) => run(js('return 1'), { args: nested(depth) })],
    [/16 MB/, 16 * MB, (bytes) => run(js(`return "x".repeat(${bytes - 2})`))],
    [/16 MB/, 16 * MB, (bytes) => run(py(`return "x" * ${bytes - 2}`))],
    [
      /16 MB/,
      16 * MB,
      (bytes) => run(js(`await (await fetch("${server.origin}/${bytes}")).arrayBuffer(); return 1`)),
    ],
    [
      /10,000 lines/,
      10_000,
      (lines) => run(js(`for (let n = 0; n < ${lines}; n++) console.log(n); return 1`)),
    ],
    [/1 MB/, MB, (bytes) => run(js(`console.log("x".repeat(${bytes})); return 1`))],
    [
      /1 MB/,
      MB,
      (bytes) => run(js(`await memory.set_content("s", { a: "x".repeat(${bytes - 8}) }); return 1`)),
    ],
    [/64 MB/, 64 * MB, (bytes) => read(1, bytes)],
    [/20,000/, 20_000, (count) => read(count)],
  ];
  for (const [refusal, limit, attempt] of edges) {
    expect.soft(await attempt(limit), String(attempt)).toBe('');
    expect.soft(await attempt(limit + 1), String(attempt)).toMatch(refusal);
  }
  server.close();
});
