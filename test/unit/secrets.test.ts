import { generateKeyPairSync } from 'node:crypto';
import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { quote } from '../../src/runtime/invalid-arguments.ts';
import { secretRedactor } from '../../src/runtime/secrets.ts';
import { anyJson, fc } from '../support/arbitraries.ts';

const redactorOf = (secret) => secretRedactor([['K', secret]]);
const base64 = (text) => Buffer.from(text).toString('base64');
const escaped = (text) => JSON.stringify(text).slice(1, -1);

const awkward = fc.string({ unit: fc.constantFrom(...'anZ0492"\'\\/+ \n%&é😀'), maxLength: 12 });
/** `Qx7` and `7xQ` are in no other text of these tests. */
const anySecret = awkward.map((middle) => `Qx7${middle}7xQ`);
const wordOrNumber = fc.oneof(
  fc.constantFrom('postgres', 'secret', 'K', 'a', 'true', 'null', 'n', 'u00e9', '"x"', 'a,b'),
  fc.nat(999_999).map(String),
);
const SPELLINGS = [
  (text) => text,
  escaped,
  (text) => escaped(escaped(text)),
  (text) =>
    escaped(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  (text) => inspect(text, { breakLength: Infinity }).slice(1, -1),
  encodeURIComponent,
  (text) => encodeURIComponent(encodeURIComponent(text)),
  (text) => new URLSearchParams({ q: text }).toString().slice(2),
  (text) => text.replace(/[&"']/g, (mark) => ({ '&': '&amp;', '"': '&quot;', "'": '&#x27;' })[mark]),
  base64,
  (text) => Buffer.from(text).toString('base64url'),
  (text) => encodeURIComponent(base64(text)),
];

describe('laws', () => {
  test('a secret is redacted whole in every spelling, and what is around it stays', () => {
    fc.assert(
      fc.property(anySecret, awkward, awkward, (secret, before, after) => {
        const hide = redactorOf(secret);
        for (const spell of SPELLINGS)
          expect(hide(`${before}<${spell(secret)}>${after}`)).toBe(`${before}<[secret K]>${after}`);
        for (const prefix of ['u:', 'us:', 'use:'])
          expect(hide(base64(`${prefix}${secret}!`))).toContain('[secret K]');
      }),
    );
  });

  test('no secret is in any output, whatever space it was typed with', () => {
    const space = fc.constantFrom('', ' ', '\n', '\t ', '\r\n');
    fc.assert(
      fc.property(anySecret, space, space, awkward, anyJson, (secret, lead, trail, glued, other) => {
        const value = { other, [secret]: [`${glued}${secret}${glued}`] };
        const shown = [value, JSON.stringify(value), JSON.stringify(JSON.stringify(value)), inspect(value)];
        expect(JSON.stringify(redactorOf(lead + secret + trail)(shown))).not.toMatch(/Qx7|7xQ/);
      }),
    );
  });

  test('a value without a secret is unchanged', () => {
    fc.assert(
      fc.property(anySecret, anyJson, (secret, value) => {
        const shown = [value, JSON.stringify(value), base64(JSON.stringify(value))];
        expect(redactorOf(`canary-${secret}`.replace('\n', ''))(shown)).toEqual(shown);
      }),
    );
  });

  test('JSON text stays JSON, and says what the redacted value does', () => {
    fc.assert(
      fc.property(wordOrNumber, anyJson, fc.nat(2), (secret, other, indent) => {
        const hide = redactorOf(secret);
        const value = [other, secret, Number(secret) || true, `é\n${secret}`, null];
        expect(JSON.parse(hide(JSON.stringify(value, null, indent)))).toEqual(hide(value));
      }),
    );
  });

  test('redacting twice changes nothing more', () => {
    fc.assert(
      fc.property(anySecret, wordOrNumber, fc.array(fc.nat(4)), (secret, word, picks) => {
        const hide = secretRedactor([
          ['K', secret],
          ['WORD', word],
        ]);
        const once = hide(picks.map((pick) => [secret, word, ' ', '[secret OLD]', ','][pick]).join(''));
        expect(hide(once)).toBe(once);
        expect(once.split('[secret OLD]')).toHaveLength(picks.filter((pick) => pick === 3).length + 1);
      }),
    );
  });

  test('base64 that is wrapped into lines is redacted, and the lines around it stay', () => {
    const lineBreak = fc.constantFrom('\n', '\r\n', '\n  ', '\\n', '\\r\\n');
    fc.assert(
      fc.property(anySecret, fc.integer({ min: 1, max: 7 }), lineBreak, (secret, width, end) => {
        const wrap = (text) => text.match(new RegExp(`.{1,${width}}`, 'g')).join(end);
        const hide = redactorOf(secret);
        const digits = wrap(base64(secret).replaceAll('=', ''));
        expect(hide(`<\n${digits}\n>\n${digits}`)).toBe('<\n[secret K]\n>\n[secret K]');
        expect(hide(wrap(base64(`user:${secret}!`)))).toContain('[secret K]');
      }),
    );
  });

  test('the base64 of any bytes is not changed by a short secret', () => {
    const bytes = fc.uint8Array({ minLength: 3000, maxLength: 3000 });
    fc.assert(
      fc.property(fc.stringMatching(/^[a-z\d]{1,3}$/), bytes, (secret, data) => {
        expect(redactorOf(secret)(base64(data))).toBe(base64(data));
      }),
    );
  });
});

test.each([
  ['postgres', 'const postgresPort = postgres_port + "postgresql"'],
  ['postgres', base64('engine=postgresql')],
  ['100000', 'from 1000000 to 0.100000 or 100000.5, and a100000'],
  ['2024', 'on 2024-05-06'],
  ['10.0.0.1', 'at 10.0.0.12'],
  ['Jane Doe', 'Jane Doering'],
  ['größe', 'übergröße'],
  ['secret', 'a [secret OTHER]'],
  ['-', 'a - b'],
  ['Qx7$7xQ:a', 'a cat'],
  ['["cat", "dog"]', 'a cat'],
  [
    '{"type":"service_account","token_uri":"https://a.test/t","key":"Qx7-7xQ"}',
    'service_account https://a.test/t',
  ],
  [
    'postgres://app:Qx7-7xQ@db-1234567890.internal.test:5432/shop',
    'postgres app db-1234567890.internal.test 5432',
  ],
  ['AAAAAAABCAY', 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAAAAABCAYAAAAfFcSJ'],
])('the secret %s leaves %s alone', (secret, text) => {
  expect(redactorOf(secret)(text)).toBe(text);
});

test.each([
  ['48213', 'PIN 48213. pin=48213&a "x\\n48213" 7,48213,8', 'PIN #. pin=#&a "x\\n#" 7,#,8'],
  ['48213', base64('48213'), '#'],
  ['4821', `Basic ${base64('ann:4821')}`, 'Basic YW5uO#'],
  ['42', 'code 42 of 420', 'code # of 420'],
  ['48213', '{ "id": 9007199254740993, "pin": 48213 }', '{ "id": 9007199254740993, "pin": "#" }'],
  ['Bearer abcdef0123456789xyz', 'bad token abcdef0123456789xyz', 'bad token #'],
  ['ann:open-sesame', 'wrong password open-sesame', 'wrong password #'],
  ['Server=db;User Id=sa;Password=open-sesame;', 'db sa open-sesame', 'db sa #'],
  ['https://api.test/v1?region=eu&api_key=open-sesame', 'eu open-sesame', 'eu #'],
  ['https://hooks.test/services/T01/abcdef0123456789xyz', '/T01/abcdef0123456789xyz', '/T01/#'],
  ['redis://:p%40ss-word@cache', 'p@ss-word p%40ss-word', '# #'],
  ['{"user":"ann","password":"open-sesame"}', 'ann open-sesame', 'ann #'],
  ['{"user":"ann","password":"open-sesame"}', '{"user":"ann","password":"open-sesame"}', '#'],
  ['["first-one", "second-one"]', 'second-one', '#'],
  ['"in-quotes"', 'in-quotes', '#'],
  ['open-sesame', '[secret open-sesame]', '[secret #]'],
  ['correct horse battery staple', "('correct horse '\n 'battery staple')", "('#')"],
])('the secret %s is found in %s', (secret, text, expected) => {
  expect(redactorOf(secret)(text)).toBe(expected.replaceAll('#', '[secret K]'));
});

test('the password of a URL is redacted where the URL is taken apart', () => {
  const secret = 'postgres://app:Qx7%20é^7xQ@db.test:5432/shop';
  expect(redactorOf(secret)(inspect(new URL(secret)))).not.toMatch(/Qx7|7xQ/);
});

test('each line of a private key is redacted, alone or inside a JSON key file', () => {
  const pem = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({
    type: 'pkcs8',
    format: 'pem',
  });
  const [boundary, ...lines] = pem.trim().split('\n').slice(0, -1);
  for (const secret of [pem, escaped(pem), JSON.stringify({ type: 'account', private_key: pem }, null, 2)]) {
    const hide = redactorOf(secret);
    const shown = hide([inspect({ pem }), inspect({ secret }), lines.toReversed().join(' ')]).join();
    for (const line of lines) expect(shown).not.toContain(line);
    expect(hide(boundary)).toBe(boundary);
  }
});

test('keys and numbers are redacted, and two secrets that overlap leave nothing of either', () => {
  const hide = secretRedactor([
    ['A', 'abc-def'],
    ['B', 'abc-def-gh'],
    ['C', 'def-gh-ij'],
    ['PIN', '123456'],
  ]);
  expect(hide({ 'abc-def': ['abc-def-gh', 'abc-def-gh-ij', 123456, -123456, 1234567, null] })).toEqual({
    '[secret A]': ['[secret B]', '[secret B]', '[secret PIN]', -123456, 1234567, null],
  });
});

test('what a message leaves of a long secret is redacted too', () => {
  const secret = `sk-${'abcdefghij'.repeat(15)}`;
  expect(redactorOf(secret)(`got ${quote(secret)}`)).toBe('got "[secret K]…');
});

test.each([
  ['varied', Array.from({ length: 8000 }, (_, n) => (n * 7919).toString(36)).join('')],
  ['repetitive', `${'a'.repeat(40_000)}b`],
])('a %s secret of 40,000 characters is redacted', (_, secret) => {
  const hide = redactorOf(secret);
  expect(hide([`<${secret}>`, `<${base64(secret)}>`, 'other text'])).toEqual([
    '<[secret K]>',
    '<[secret K]>',
    'other text',
  ]);
  expect(hide(inspect(secret))).toMatch(/^'\[secret K\]'\.\.\. \d+ more characters$/);
});

test("a saved test's stand-in for a secret is read back from a URL", () => {
  const hide = redactorOf('[secret K]');
  expect(hide('?a=%5Bsecret%20K%5D&b=%5Bsecret+K%5D secret K')).toBe('?a=[secret K]&b=[secret K] secret K');
});

test('a token that is cut off with no ellipsis is redacted, and what only starts alike is not', () => {
  const hide = redactorOf('eyJhbGciOiJIUzI1NiJ9.Qx7aaaabbbbcccc7xQ');
  expect(hide("invalid literal: 'eyJhbGciOiJIUzI1NiJ9.Qx7aaaa")).toBe("invalid literal: '[secret K]");
  expect(hide('eyJhbGciOiJIUzI1NiJ9.another')).toBe('eyJhbGciOiJIUzI1NiJ9.another');
  expect(redactorOf('https://hooks.test/v1/Qx7')('https://hooks.test/v1')).toBe('https://hooks.test/v1');
});

test('a PIN stands alone in a script that has no spaces', () => {
  expect(redactorOf('48213')(['密码是48213。', '暗証番号は48213です'])).toEqual([
    '密码是[secret K]。',
    '暗証番号は[secret K]です',
  ]);
});

test('a password is named after its own secret, not after a URL that holds it too', () => {
  const url = 'db://app:sword-fish@host';
  const hide = secretRedactor([
    ['DATABASE_URL', url],
    ['DB_PASSWORD', 'sword-fish'],
  ]);
  expect(hide(['sword-fish', url])).toEqual(['[secret DB_PASSWORD]', '[secret DATABASE_URL]']);
});
