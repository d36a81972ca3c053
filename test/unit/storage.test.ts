import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Redactor } from '../../src/app/redaction/redactor.ts';
import { emptyEnvironment } from '../../src/call/environment.ts';
import { blankRun } from '../../src/call/run-record.ts';
import { redactBackup } from '../../src/features/settings/redact-backup.ts';
import { takeBackup } from '../../src/storage/backup.ts';
import { readBackup, writeBackup } from '../../src/storage/backup-file.ts';
import { isChat } from '../../src/storage/chats.ts';
import { isEvaluation, isSuite } from '../../src/storage/evaluations.ts';
import { ToolStore } from '../../src/storage/tool-store.ts';
import { TraceStore } from '../../src/storage/trace-store.ts';
import { draftOf } from '../../src/tool/draft.ts';
import { emptyDatabase } from '../support/storage.ts';
import { py } from '../support/tools.ts';

test.each([
  [{ description: 'New.' }, 'written', ['example.com']],
  [{ source: 'import os' }, 'paste', []],
  [{ packages: ['has-its-own-yaml'] }, 'paste', []],
])('a tool of mine that is replaced with %j counts as %s', async (change, kind, hosts) => {
  const store = new ToolStore(await emptyDatabase());
  const add = (tool, from) =>
    store.add([{ draft: draftOf(tool), provenance: { kind: from }, onClash: 'replace' }]);
  const mine = py('import yaml');
  const [{ id }] = await add(mine, 'written');
  await store.grantHosts(id, mine, ['example.com']);
  expect(await add({ ...mine, ...change }, 'paste')).toMatchObject([
    { id, provenance: { kind }, grants: { hosts } },
  ]);
});

const traceOf = (more) => ({
  time: 0,
  toolId: 't',
  toolName: 't',
  caller: 'Try it',
  argumentsText: '{}',
  recordingText: '{}',
  run: { ...blankRun(emptyEnvironment()), ...more },
});

test('a run with huge requests does not push out the other traces', async () => {
  const traces = new TraceStore(await emptyDatabase());
  await traces.record(traceOf({}));
  await traces.record(traceOf({ requests: Array(1000).fill({ method: 'GET', url: 'x'.repeat(30_000) }) }));
  expect(await traces.summaries()).toHaveLength(2);
});

test('a trace that lost its requests is left out of a backup, and does not stop it', async () => {
  const connection = await emptyDatabase();
  await new TraceStore(connection).record(traceOf({ requests: undefined }));
  expect(redactBackup(await takeBackup(connection), new Redactor([], [])).traces).toEqual([]);
});

test.each(['system', 'prompt', 'passed', 'published', 'assistant', '123456'])(
  'a backup made while %s is a secret opens whole, without the secret in its texts',
  async (value) => {
    const { backup } = JSON.parse(
      readFileSync(new URL('../fixtures/backup-2.json', import.meta.url), 'utf8'),
    );
    const [chat] = backup.documents.chats;
    chat.updatedAt = 1_700_123_456_000;
    chat.name = chat.turns[0].steps[0].calls[0].run.output = value;
    backup.traces[0].recordingText = '{"memory": {"user": {"pin": 123456}}}';

    const redactor = new Redactor([{ namespace: 'Default', name: 'KEY', value, secret: true }], []);
    const project = { id: 'first', name: 'Mine', ...redactBackup({ ...backup, files: [] }, redactor) };
    const read = await readBackup(writeBackup([project], backup.createdAt));
    expect(read.error).toBeUndefined();
    const { chats, suites, evaluations } = read.value[0].documents;
    expect([isChat(chats[0]), isSuite(suites[0]), isEvaluation(evaluations[0])]).toEqual([true, true, true]);
    expect(chats[0].messages.map(({ role }) => role)).toEqual(chat.messages.map(({ role }) => role));
    expect([chats[0].name, chats[0].turns[0].steps[0].calls[0].run.output]).toEqual(
      Array(2).fill('[secret KEY]'),
    );
  },
);

test.each([
  ['"amount": 10', 1],
  ['{"amount":10', 1],
  ['say "HI"', 1],
  ['log', 0],
  ['warnings', 0],
])('a search of the traces for %s finds %i', async (text, count) => {
  const traces = new TraceStore(await emptyDatabase());
  await traces.record(traceOf({ ok: true, output: { amount: 10, note: 'Say "hi"' } }));
  expect((await traces.search(text)).size).toBe(count);
});
