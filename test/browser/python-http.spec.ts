import { expect, test } from '../support/fixtures.ts';
import { py } from '../support/tools.ts';

const FETCH = py(
  `import json, urllib.error, urllib.request
request = urllib.request.Request(url, data and data.encode(), {"X-Key": "k"})
try:
    with urllib.request.urlopen(request, timeout=timeout or 50) as response:
        return [response.status, response.url, response.headers["Content-Type"], response.read().decode("latin-1")]
except urllib.error.HTTPError as error:
    return [error.code, error.reason, json.load(error)["url"]]
except urllib.error.URLError as error:
    return str(error.reason)`,
  { url: 'string', 'data?': 'string', 'timeout?': 'number' },
);

test('urllib goes through the page', async ({ run, api }) => {
  const get = (path, more = {}, options = { grant: [api.host] }) =>
    run(FETCH, { url: api.origin + path, ...more }, options);

  const posted = await get('/orders?a=1', { data: 'é' });
  expect(posted.output.slice(0, 3)).toEqual([200, `${api.origin}/orders?a=1`, 'application/json']);
  expect(api.hits).toMatchObject([{ method: 'POST', body: 'é', headers: { 'x-key': 'k' } }]);
  expect([posted.warnings, posted.logs]).toEqual([[], []]);

  expect((await get('/status/404')).output).toEqual([404, 'Not Found', '/status/404']);
  expect((await get('/bytes')).output[3]).toBe(String.fromCharCode(...Array(256).keys()));
  expect((await get('/gzip')).output[3]).toBe('{"packed":true}');
  expect((await get('/hang', { timeout: 0.05 })).error.message).toBe('TimeoutError: timed out');

  const following = { grant: [api.host], followRedirects: [api.host] };
  expect((await get('/moved', {}, following)).output[1]).toBe(`${api.origin}/after-move`);

  for (const [failed, cause] of [
    [await get('/refused', {}, {}), /not granted/],
    [await get('/moved'), /redirect/],
    [await get('/no-cors'), /CORS/],
  ]) {
    expect(failed.output).toMatch(cause);
    expect([failed.warnings, failed.logs]).toEqual([[failed.output], []]);
  }
  expect(api.hits.map(({ url }) => url)).not.toContain('/refused');

  const recorded = { http: [{ url: 'https://api.test/rate', body: '1.1' }] };
  expect((await run(FETCH, { url: 'https://api.test/rate' }, recorded)).output[3]).toBe('1.1');
});

test('http.client sends a body in chunks', async ({ run, api }) => {
  const source = `import http.client, json
connection = http.client.HTTPConnection("${api.host}")
bodies = []
for body in (iter([b"a\\r\\n", b"b"]), "c"):
    connection.request("PUT", "/", body)
    bodies.append(json.load(connection.getresponse())["body"])
return bodies`;
  expect((await run(py(source), {}, { grant: [api.host] })).output).toEqual(['a\r\nb', 'c']);
});
