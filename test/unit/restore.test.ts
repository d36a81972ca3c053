import { expect, test } from 'vitest';
import { Redactor } from '../../src/app/redaction/redactor.ts';
import { redactBackup } from '../../src/features/settings/redact-backup.ts';
import { placesStillRedacted, secretsToEnter, withGoodCopies } from '../../src/features/settings/restore.ts';
import { readBackup, restoreBackup, takeBackup, writeBackup } from '../../src/storage/backup.ts';
import { DataStore } from '../../src/storage/data-store.ts';
import { ToolStore } from '../../src/storage/tool-store.ts';
import { draftOf } from '../../src/tool/draft.ts';
import { emptyDatabase } from '../support/storage.ts';
import { js } from '../support/tools.ts';

const KEY = 'sk-a1B2c3D4e5F6g7H8i9J0';
const SOURCE = `import postgres from "postgres";
const postgresPort = 5432;
return [postgres("postgres://db/shop"), "open-sesame", "${KEY}"];`;

const variable = (name, value, secret = false) => ({ namespace: 'Default', name, value, secret });
const secretFreeOf = ({ variables, tools }) =>
  new Redactor(
    variables,
    tools.map(({ draft }) => draft.tool),
  );
const sourceOf = ({ tools }) => tools[0].draft.tool.source;
const valuesOf = ({ variables }) => Object.fromEntries(variables.map(({ name, value }) => [name, value]));

function setVariables(connection, variables) {
  return connection.write(['variables'], (transaction) =>
    Promise.all(variables.map((each) => transaction.objectStore('variables').put(each))),
  );
}

async function workspace(kind = 'written') {
  const connection = await emptyDatabase();
  const [store, data] = [new ToolStore(connection), new DataStore(connection)];
  const [{ id }] = await store.add([
    { draft: draftOf(js(SOURCE)), provenance: { kind }, onClash: 'replace' },
  ]);
  await store.publish(id, js(SOURCE));
  await setVariables(connection, [
    variable('DB_PASSWORD', 'postgres', true),
    variable('API_KEY', 'open-sesame', true),
    variable('DB_USER', 'postgres'),
    variable('FEED', '/feed?k=open-sesame'),
    variable('UNMARKED', `${KEY}x`),
  ]);
  const address = { scope: 'app', owner: '', name: 'notes' };
  await data.update([
    { address, change: () => ({ engine: 'postgres', password: 'postgres', 'open-sesame': 1 }) },
  ]);
  return connection;
}

async function fileOf(connection) {
  const backup = await takeBackup(connection);
  const project = { id: 'first', name: 'Mine', ...redactBackup(backup, secretFreeOf(backup)) };
  return (await readBackup(writeBackup([project], backup.createdAt))).value[0];
}

async function restore(connection, file, isTrusted) {
  const here = await takeBackup(connection);
  await restoreBackup(connection, withGoodCopies(file, here, secretFreeOf(here), isTrusted), isTrusted);
  return takeBackup(connection);
}

test('in a new browser, a backup gives working code and names what to enter again', async () => {
  const file = await fileOf(await workspace());
  expect(JSON.stringify(file)).not.toMatch(/sesame|a1B2/);
  const restored = await restore(await emptyDatabase(), file, true);
  expect(sourceOf(restored)).toBe(
    SOURCE.replace('"open-sesame"', 'process.env.API_KEY').replace(`"${KEY}"`, 'process.env.SUBJECT_API_KEY'),
  );
  expect(valuesOf(restored).DB_USER).toBe('postgres');
  expect(restored.memory[0].record).toEqual({
    engine: 'postgres',
    password: '[secret DB_PASSWORD]',
    '[secret API_KEY]': 1,
  });
  expect(secretsToEnter(restored, restored.variables)).toEqual([
    'API_KEY',
    'DB_PASSWORD',
    'UNMARKED',
    'SUBJECT_API_KEY',
  ]);
  expect(placesStillRedacted(restored)).toEqual(['the variable FEED', 'the memory store notes']);
});

test.each([true, false])(
  'a restore overwrites no good copy with a redacted one (trusted: %s)',
  async (isTrusted) => {
    const connection = await workspace();
    const before = await takeBackup(connection);
    const after = await restore(connection, await fileOf(connection), isTrusted);
    const kept = ({ tools: [{ draft, published }], versions, variables, memory }) => ({
      draft,
      published,
      versions,
      variables,
      memory,
    });
    expect(kept(after)).toEqual(kept(before));
    expect([secretsToEnter(after, after.variables), placesStillRedacted(after)]).toEqual([[], []]);
  },
);

test('a stored secret stays one, however much it looks like a setting', async () => {
  const connection = await emptyDatabase();
  const variables = [
    variable('AUTH_URL', 'https://hooks.test/catch/123456/abcdef', true),
    variable('BYPASS_CODE', '482133', true),
    variable('PASSWORD_EMAIL', 'correct horse battery staple', true),
  ];
  await setVariables(connection, variables);
  expect(await new DataStore(connection).variableTable.read()).toEqual(variables);
});

test('a secret with no value here stays one when an older backup gives it a value', async () => {
  const connection = await emptyDatabase();
  await setVariables(connection, [variable('DOOR', 'back-door')]);
  const file = await fileOf(connection);
  await setVariables(connection, [variable('DOOR', '', true)]);
  expect((await restore(connection, file, true)).variables).toEqual([variable('DOOR', 'back-door', true)]);
});

test('a mark is not filled with a whole URL, and does not replace a variable that was edited since', async () => {
  const connection = await workspace();
  await setVariables(connection, [
    variable('DB_URL', 'db://app:sword-fish@db', true),
    variable('LOGIN', 'app sword-fish'),
  ]);
  const file = await fileOf(connection);
  await setVariables(connection, [variable('LOGIN', 'ann sword-fish')]);
  expect(valuesOf(await restore(connection, file, true)).LOGIN).toBe('ann sword-fish');
});

test('a key that only the replaced code held becomes a secret', async () => {
  const connection = await workspace();
  const file = await fileOf(connection);
  const draft = draftOf(js(`${SOURCE}\n// Edited.`));
  await new ToolStore(connection).add([{ draft, provenance: { kind: 'written' }, onClash: 'replace' }]);
  const restored = await restore(connection, file, true);
  expect(sourceOf(restored)).toContain('process.env.SUBJECT_API_KEY');
  expect(restored.variables).toContainEqual(variable('SUBJECT_API_KEY', KEY, true));
});

test.each([
  ['written', true, 'const postgresPort = 1'],
  ['written', false, 'const [secret DB_PASSWORD]Port = 1'],
  ['paste', true, 'const [secret DB_PASSWORD]Port = 1'],
])('a mark in the code of a %s tool (trusted: %s) gives %s', async (kind, isTrusted, expected) => {
  const connection = await workspace(kind);
  const file = await fileOf(connection);
  file.tools[0].draft.tool.source = 'const [secret DB_PASSWORD]Port = 1';
  expect(sourceOf(await restore(connection, file, isTrusted))).toBe(expected);
});

test.each([
  ['code has it', 'return engine === "postgres"', '{}', 'postgres'],
  ['a call had it', '', '{"engine":"postgres"}', 'postgres'],
  ['nothing else has it', '', '{}', '[secret DB_PASSWORD]'],
  [
    'code loses it',
    'return env.DB_PASSWORD || "postgres"',
    '{"password":"postgres"}',
    '[secret DB_PASSWORD]',
  ],
])('an ordinary word in what tools read again, when %s', async (_, source, argumentsText, last) => {
  const backup = await takeBackup(await workspace());
  const state = { last: 'postgres' };
  const text = JSON.stringify(state);
  backup.tools[0].draft.tool.source = source;
  backup.variables = backup.variables.filter(({ secret }) => secret);
  backup.memory[0].record = state;
  backup.conversation.contextText = text;
  backup.documents.chats = [{ context: state }];
  const runText = JSON.stringify({ ok: true, output: state, forModel: text, requests: [], logs: [] });
  const recordingText = JSON.stringify({ context: state });
  backup.traces = [{ toolName: 'subject', argumentsText, recordingText, runText }];

  const {
    memory,
    conversation,
    documents,
    traces: [trace],
  } = redactBackup(backup, secretFreeOf(backup));
  expect([
    memory[0].record,
    JSON.parse(conversation.contextText),
    documents.chats[0].context,
    JSON.parse(trace.recordingText).context,
  ]).toEqual(Array(4).fill({ last }));
  expect(trace.runText).not.toContain('postgres');
});
