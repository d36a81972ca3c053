// Each command is run by bash and curl against a loopback server. The imported tool must make the same request.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { errorFor, onlyTool, partsIn, requestOf } from './imported.ts';

const CONTENT = 'one & two\n';
const BYTES = btoa(CONTENT);
const ADDED_BY_CURL = ['host', 'user-agent', 'content-length', 'expect', 'transfer-encoding'];

const folder = mkdtempSync(join(tmpdir(), 'curl-'));
const server = createServer((request, response) => {
  const { method, url, headers } = request;
  void text(request).then((body) => response.end(JSON.stringify({ method, url, headers, body })));
});

beforeAll(async () => {
  for (const name of ['a.txt', 'a.png', 'a.bin']) writeFileSync(join(folder, name), CONTENT);
  await once(server.listen(0, '127.0.0.1'), 'listening');
});

afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

/** What a server makes of a request. */
function understood({ method, url, headers, body }) {
  const { pathname, searchParams } = new URL(url, 'http://a.test');
  const type = headers['content-type'] ?? '';
  const own = Object.entries({ ...headers, 'content-type': type.replace(/; boundary=.*/, '') }).filter(
    ([name, value]) => !ADDED_BY_CURL.includes(name) && value !== '*/*',
  );
  let content = body;
  if (type.startsWith('multipart/')) content = partsIn(body, type);
  else if (type.includes('urlencoded')) content = [...new URLSearchParams(body)];
  // The digits of numbers count, and the blanks between values do not.
  else if (type === 'application/json') content = body.replace(/("(?:[^"\\]|\\.)*")|\s/g, '$1');
  return { method, pathname, query: [...searchParams], headers: Object.fromEntries(own), content };
}

test.each([
  [`'URL/x?limit=10&price=1.10&zip=01067&on=true&q=a+b%26c&tag=1&tag=2&e='`],
  [`'URL/x?a[][id]=1&a[][n]=2&a[][id]=3' -g`],
  [`URL/x -G -d a=1 --data-urlencode 'q=ä & ö'`],
  [`URL/x -d a=1 -d 'b=x y' --data-urlencode '=c d'`],
  [`URL/x -X DELETE -H 'X-Empty;' -H 'X-None:' -H 'X-A: 1' -r 0-9`],
  [`URL/x -H 'Content-Type:' -d plain`],
  [`URL/x -d ''`],
  [`URL/x --json '{"id": 7300000000000000123, "ids": [7300000000000000125], "text": "7300000000000000127"}'`],
  [`URL/x --json '{"amount": 1.123456789012345678}'`],
  [`URL/x --json '[7300000000000000123, 1]'`],
  [`URL/x --json @- <<'EOF'\n{"a": 1}\nEOF`],
  [`URL/x -H 'Content-Type: application/json' -d @- <<EOF\n{"a": "\\"b\\""}\nEOF`],
  [`URL/x -H 'Content-Type: application/x-ndjson' --data-binary @- <<'EOF'\n{"a": 1}\nEOF`],
  [`URL/x -d @- <<'EOF'\na=1\n&b=2\nEOF`],
  [`URL/x --data-urlencode q@- <<< 'a&b'`],
  [`URL/x -T - <<< text`],
  [`URL/x --data-urlencode q@a.txt`, { q: CONTENT }],
  [`URL/files/ -T a.bin`, { body: BYTES }],
  [`URL/x -H 'Content-Type: image/png' --data-binary @a.png`, { body: BYTES }],
  [`URL/x -F 'meta={"a": 1};type=application/json' -F 'note=hi;type=text/plain;charset=utf-8'`],
  [`URL/x -F 'a= x;y' -F 'b="x;y"' --form-string 'c=@x;type=y' -F $'d=one\\ntwo' -F e=`],
  [`URL/x -F 'a=text;filename=a.txt' -F 'b=text;type=text/csv;filename="b;c.csv"'`],
  [`URL/x -F 'a=<a.txt;type=text/csv'`, { a: CONTENT }],
  [`URL/x -F a=@a.png -F b=@a.bin -F 'c=@a.bin;filename=c.pdf;type=x/y'`, { a: BYTES, b: BYTES, c: BYTES }],
  [`URL/x -F map=x -F 0=y -F map=z`],
  [`URL/x -H 'Content-Type: multipart/related' -F 'a=1;type=text/plain'`],
])('curl %s', async (words, values = {}) => {
  const command = `curl -sS ${words.replace('URL', `http://127.0.0.1:${server.address().port}`)}`;
  const env = { PATH: process.env.PATH, LC_ALL: 'C.UTF-8' };
  const { stdout } = await promisify(execFile)('bash', ['-c', command], { cwd: folder, env });
  const { tool } = await onlyTool(command);
  expect(errorFor(tool, values)).toBeUndefined();
  expect(understood(await requestOf(tool, values))).toEqual(understood(JSON.parse(stdout)));
});
