import { afterEach, expect, test } from 'vitest';
import { provideBridge } from '../../src/call/network/bridge.ts';
import { Broker } from '../../src/call/network/broker.ts';
import { withRedirectMode } from '../../src/runtime/http/redirect-mode.ts';

afterEach(() => provideBridge(undefined));

/** A broker that is granted api.test with its redirects, on a bridge that only notes what it is given. */
function brokerWith(responseHeaders) {
  const sent = [];
  const bridge = {
    carriesRequests: true,
    send({ url, headers }, reach) {
      sent.push({ url, reach, headers: Object.fromEntries(headers) });
      const given = responseHeaders[url] ?? [];
      return Promise.resolve({
        status: given.length > 0 ? 301 : 200,
        headers: given,
        body: new Blob().stream(),
      });
    },
  };
  provideBridge(() => Promise.resolve(bridge));
  const accessTo = (host) => (host === 'api.test' ? 'granted-with-redirects' : 'refused');
  const broker = new Broker({ replies: [], isOffline: false, accessTo }, (value) => value);
  const context = { signal: new AbortController().signal, offTheClock: (waiting) => waiting };
  const get = (url, headers = {}, mode = 'follow', body = undefined) =>
    broker.send(
      withRedirectMode({ method: 'GET', url, headers: Object.entries(headers), body }, mode),
      context,
    );
  return { broker, sent, get };
}

const TO_CDN = { 'https://api.test/': [['location', 'https://cdn.test/caf\xC3\xA9|#top']] };
const ON_CDN = 'https://cdn.test/caf%c3%a9%7C';

test('allowing redirects lets one request reach the URL that a redirect names, as a public host', async () => {
  const { sent, get } = brokerWith(TO_CDN);
  await get('https://api.test/');
  expect((await get('https://cdn.test/other')).error).toContain('not granted');
  expect((await get(ON_CDN)).ok).toBe(true);
  expect((await get(ON_CDN)).error).toContain('not granted');
  expect(sent.map(({ reach }) => reach)).toEqual(['granted', 'public']);
});

test('a redirect that the code asked not to follow opens no host', async () => {
  const { get } = brokerWith(TO_CDN);
  expect((await get('https://api.test/', {}, 'manual')).response.status).toBe(301);
  expect((await get(ON_CDN)).error).toContain('not granted');
});

test.each(['follow', 'custom'])(
  'in the mode %s, no later hop gets the credentials, but for cookies of a jar',
  async (mode) => {
    const { broker, sent, get } = brokerWith({
      'https://api.test/': [
        ['location', 'https://www.api.test/1'],
        ['set-cookie', 'sid=7; Domain=api.test'],
      ],
      'https://www.api.test/1': [['location', '/2']],
    });
    const headers = { Authorization: 'Bearer 1', 'X-Api-Key': '2', 'X-Trace': '3', Cookie: 'own=4' };
    await get('https://api.test/', headers, mode);
    await get('https://www.api.test/1', headers, mode);
    await get('https://www.api.test/2', { ...headers, Cookie: 'own=4; sid=7' }, mode);
    expect(sent.map((request) => request.headers)).toEqual([
      headers,
      { 'X-Trace': '3' },
      { 'X-Trace': '3', Cookie: 'sid=7' },
    ]);
    expect(broker.warnings).toHaveLength(4);
  },
);

test("a session's cookie that the code sends by hand does not go on to another site", async () => {
  const { sent, get } = brokerWith({
    'https://api.test/login': [['set-cookie', 'sid=7']],
    'https://api.test/file': [['location', 'https://cdn.test/']],
  });
  await get('https://api.test/login', {});
  for (const url of ['https://api.test/file', 'https://cdn.test/']) await get(url, { Cookie: 'sid=7' });
  expect(sent.map(({ headers }) => headers)).toEqual([{}, { Cookie: 'sid=7' }, {}]);
});

test('a move to HTTPS keeps the credentials', async () => {
  const { sent, get } = brokerWith({ 'http://api.test/': [['location', 'https://api.test/']] });
  for (const url of ['http://api.test/', 'https://api.test/']) await get(url, { Authorization: 'Bearer 1' });
  expect(sent[1].headers).toEqual({ Authorization: 'Bearer 1' });
});

test('a GET with a body is not sent', async () => {
  const { sent, get } = brokerWith({});
  const { error } = await get('https://api.test/', {}, 'follow', Uint8Array.of(1));
  expect([error, sent]).toEqual([expect.stringContaining('cannot send a body with GET'), []]);
});
