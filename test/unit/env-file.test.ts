import { expect, test } from 'vitest';
import { parseEnvFile } from '../../src/tool/env-file.ts';

const valuesOf = (text) =>
  Object.fromEntries(parseEnvFile(text).entries.map(({ name, value }) => [name, value]));

test('a .env file is read as people write it', () => {
  const lines = [
    '\ufeff# ours',
    'export A = one two  # why',
    '',
    'B="x\\ny # z"',
    "C='a\\n'",
    'D=',
    'E=a#b=c',
    'F="first',
    'second"',
    'G= # unset',
  ];
  const text = lines.join('\r\n');
  expect(valuesOf(text)).toEqual({
    A: 'one two',
    B: 'x\ny # z',
    C: 'a\\n',
    D: '',
    E: 'a#b=c',
    F: 'first\nsecond',
    G: '',
  });
  expect(parseEnvFile(text).problems).toEqual([]);
});

test('a line that cannot be read is named, and the others are kept', () => {
  const text = 'A="one\ntwo"\njust words\nB="open\nC=3';
  expect(valuesOf(text)).toEqual({ A: 'one\ntwo', C: '3' });
  expect(parseEnvFile(text).problems).toEqual([
    expect.stringMatching(/^Line 3.*NAME=value/),
    expect.stringMatching(/^Line 4.*quotes/),
  ]);
});

test('what looks like a credential is offered as a secret', () => {
  const { entries } = parseEnvFile('API_KEY=a\nDB=postgres://u:p@host/db\nSITE=https://host:8/a');
  expect(entries.map(({ secret }) => secret)).toEqual([true, true, false]);
});
