import { expect, test } from 'vitest';
import { withRequestDetails } from '../../src/app/run/request-details.ts';
import { withoutSecrets } from '../../src/call/redact-run.ts';
import { unmadeRun } from '../../src/call/run-record.ts';
import { secretRedactor } from '../../src/runtime/secrets.ts';

const SECRET = 'Canary/0123456789+abc';
const hide = secretRedactor([['KEY', SECRET]]);

function runWith(...requests) {
  const exchanges = requests.map(({ headers = [], body = '' }) => {
    const record = { method: 'POST', url: 'https://api.test/' };
    return { record, request: { ...record, headers, body: new Uint8Array(Buffer.from(body)) } };
  });
  const run = {
    ...unmadeRun({ kind: 'exception', message: '' }),
    requests: exchanges.map(({ record }) => record),
  };
  return withRequestDetails(run, exchanges, hide);
}

const detailsOf = (request) => runWith(request).requests[0].details;

test.each([
  ['a secret', `Bearer ${SECRET}`, 'Bearer [secret KEY]'],
  ['a secret in Basic auth', `Basic ${btoa(`me:${SECRET}`)}`, 'Basic bWU6[secret KEY]'],
  ['a key that is in no variable', 'Bearer sk-0123456789abcdefgh', 'Bearer [secret authorization]'],
  ['one after an escape', 'Bearer%20eyJhbGci.eyJzdWIi.c2ln', 'Bearer%20[secret JWT]'],
  ['a token that the tool signed', 'Bearer eyJhbGci.eyJzdWIi.c2ln', 'Bearer [secret JWT]'],
  ['a mistake', 'Bearer undefined', 'Bearer undefined'],
])('a header with %s', (_, sent, authorization) => {
  const headers = [
    ['Authorization', sent],
    ['User-Agent', 'not sent'],
  ];
  expect(detailsOf({ headers }).headers).toEqual({ authorization });
});

test('no part of a secret is left where a long body is cut', () => {
  for (let shift = 0; shift < 28; shift += 3) {
    const body = ' '.repeat(shift) + `${encodeURIComponent(SECRET)}&`.repeat(5000);
    const details = detailsOf({ body });
    expect(details).toMatchObject({ bodySize: body.length, isClipped: true });
    expect(details.body).toContain('[secret KEY]');
    expect(details.body).not.toContain('Ca');
  }
});

test('many bodies share their room, and each keeps its start', () => {
  const { requests } = runWith(...Array.from({ length: 100 }, () => ({ body: 'a'.repeat(50_000) })));
  expect(new Set(requests.map(({ details }) => details.body.length))).toEqual(new Set([3000]));
});

test("binary data has only its size, but a form's fields are kept beside a file", () => {
  const body = [...Buffer.from('name=a'), 0xff];
  expect(detailsOf({ body })).toEqual({ headers: {}, bodySize: 7 });
  const headers = [['Content-Type', 'multipart/form-data; boundary=b']];
  expect(detailsOf({ body, headers }).body).toBe('name=a\uFFFD');
});

test('what becomes a secret later is redacted when a trace leaves', () => {
  const run = runWith({ headers: [['x-shop', 'shop-4711']], body: 'shop-4711' });
  expect(withoutSecrets(run, secretRedactor([['SHOP', 'shop-4711']])).requests[0].details).toEqual({
    headers: { 'x-shop': '[secret SHOP]' },
    bodySize: 9,
    body: '[secret SHOP]',
  });
});
