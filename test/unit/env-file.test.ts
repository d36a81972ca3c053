import { parse } from 'dotenv';
import { expect, test } from 'vitest';
import { parseEnvFile } from '../../src/text/env-file.ts';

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

const { raw } = String;

test.each([
  raw`C:\new\tools`,
  raw`C:\Users\ann\notes`,
  'C:\\temp\\',
  raw`\\nas\reports\new`,
  raw`.\node_modules`,
  raw`%APPDATA%\npm`,
  raw`C:\tools;D:\new`,
  raw`sqlite:///C:\new\app.db`,
  raw`Data Source=C:\new\a.db`,
  raw`CORP\ann`,
  raw`^\d+\t\w+$`,
])('"%s" keeps its backslashes', (value) => {
  const text = `DIR="${value}"\nNEXT=""`;
  expect(valuesOf(text)).toEqual({ DIR: value, NEXT: '' });
  expect(parseEnvFile(text).problems).toEqual([]);
});

test.each([
  [raw`C:\\new\\tools`, raw`C:\new\tools`],
  [raw`\\\\nas\\new`, raw`\\nas\new`],
  [raw`{\"key\": \"a\\nb\"}`, raw`{"key": "a\nb"}`],
  [raw`{\"name\": \"Ren\u00e9\"}`, raw`{"name": "Ren\u00e9"}`],
  [raw`\"C:\Program Files\nodejs\node.exe\" run`, raw`"C:\Program Files\nodejs\node.exe" run`],
  [raw`say \"hi\"`, 'say "hi"'],
  [raw`color \"#fff\"`, 'color "#fff"'],
  [raw`\t`, '\t'],
])('"%s" is escaped text', (written, value) => {
  expect(parseEnvFile(`A="${written}"`)).toMatchObject({ entries: [{ value }], problems: [] });
});

test.each([
  raw`KEY="-----BEGIN PRIVATE KEY-----\nmiie\ntuvw\n-----END PRIVATE KEY-----\n"`,
  raw`A="Hello\nWorld"`,
  raw`A="one\r\ntwo"`,
  raw`A=C:\new\tools`,
  raw`A='C:\new\tools'`,
  'A="x"#why',
  'A= #unset',
  '\u00A0A\u00A0=\u00A0b\u00A0',
  'A=1\nA=2',
  'A=${UNKNOWN}/x',
  "A=1\nB='${A}'",
  '```sh\nA=1\n```',
])('%j is read as dotenv reads it', (text) => {
  expect(valuesOf(text)).toEqual(parse(text));
  expect(parseEnvFile(text).problems).toEqual([]);
});

test.each([
  [raw`A="CORP\nancy"`, 'CORP\nancy', raw`CORP\nancy`],
  [raw`A="Q:\nWhy"`, 'Q:\nWhy', raw`Q:\nWhy`],
  [raw`A="logs\today"`, raw`logs\today`, 'logs\today'],
  [raw`A="x7\tQ9"`, raw`x7\tQ9`, 'x7\tQ9'],
  ['A=${HOST}/v1', '${HOST}/v1', 'here/v1'],
])('%s is asked about', (line, usual, other) => {
  const text = `HOST=here\n${line}`;
  const { questions, problems } = parseEnvFile(text);
  expect(valuesOf(text).A).toBe(parse(text).A);
  expect(questions).toMatchObject([{ name: 'A', choices: [{ value: usual }, { value: other }] }]);
  expect(problems).toEqual([expect.stringMatching(/^Line 2, A: /)]);
  const answered = parseEnvFile(text, new Map([['A', other]]));
  expect(answered).toMatchObject({ entries: [{}, { value: other }], problems: [], questions: [] });
});

test('curly quotes do not become part of a value', () => {
  expect(parseEnvFile('A=“x”')).toMatchObject({ entries: [], problems: [expect.stringContaining('curly')] });
});
