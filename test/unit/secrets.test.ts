import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { quote } from '../../src/runtime/json.ts';
import { secretHider } from '../../src/runtime/secrets.ts';
import { fc } from '../support/arbitraries.ts';

const anySecret = fc.string({ unit: fc.constantFrom(...'aZ09"\'\\/+ \n%&é😀'), minLength: 6 });
const base64 = (text) => Buffer.from(text).toString('base64');

test('any secret is hidden plain, escaped, in a URL and in base64', () => {
  fc.assert(
    fc.property(anySecret, (secret) => {
      const hide = secretHider([['K', secret]]);
      const escaped = JSON.stringify(secret).slice(1, -1);
      const spellings = [
        secret,
        escaped,
        inspect(secret, { breakLength: Infinity }).slice(1, -1),
        encodeURIComponent(secret),
        new URLSearchParams({ q: secret }).toString().slice(2),
        base64(secret),
        Buffer.from(secret).toString('base64url'),
      ];
      for (const spelling of spellings) expect(hide(`<${spelling}>`)).toBe('<[secret K]>');
      for (const prefix of ['u:', 'us:', 'use:'])
        expect(hide(base64(`${prefix}${secret}!`))).toContain('[secret K]');
    }),
  );
});

test('base64 that is wrapped into lines is hidden, and the lines around it stay', () => {
  const lineBreak = fc.constantFrom('\n', '\r\n', '\n  ', '\\n', '\\r\\n');
  fc.assert(
    fc.property(anySecret, fc.integer({ min: 1, max: 7 }), lineBreak, (secret, width, end) => {
      const wrap = (text) => text.match(new RegExp(`.{1,${width}}`, 'g')).join(end);
      const hide = secretHider([['K', secret]]);
      const digits = wrap(base64(secret).replaceAll('=', ''));
      expect(hide(`<\n${digits}\n>\n${digits}`)).toBe('<\n[secret K]\n>\n[secret K]');
      expect(hide(wrap(base64(`user:${secret}!`)))).toContain('[secret K]');
    }),
  );
});

test('keys and numbers are hidden, the longer of two secrets whole, and a short one not at all', () => {
  const hide = secretHider([
    ['A', 'abcdef'],
    ['B', 'abcdefgh'],
    ['PIN', '123456'],
    ['C', 'short'],
  ]);
  expect(hide({ abcdef: ['abcdefgh', 123456, 7, 'short', null] })).toEqual({
    '[secret A]': ['[secret B]', '[secret PIN]', 7, 'short', null],
  });
});

test('what a message leaves of a long secret is hidden too', () => {
  const secret = `sk-${'abcdefghij'.repeat(15)}`;
  expect(secretHider([['K', secret]])(`got ${quote(secret)}`)).toBe('got "[secret K]…');
});
