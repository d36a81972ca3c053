import { describe, expect, test } from 'vitest';
import { emptyEnvironment } from '../../src/call/environment.ts';
import { isRedactionWarning, redactAndWarn } from '../../src/call/redact-run.ts';
import { blankRun, succeeded } from '../../src/call/run-record.ts';
import { secretRedactor } from '../../src/runtime/secrets.ts';
import { js } from '../support/tools.ts';

const DOT =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const runOf = (output) => succeeded(blankRun(emptyEnvironment()), js(''), output);
const redacted = (run, secret) => redactAndWarn(run, secretRedactor([['K', secret]]));
const warningOf = (marks) =>
  `The value of a secret was redacted from what the model is sent, and reads ${marks} there.`;

test.each([
  [{ pin: 48213, people: 482130 }, '48213', '{"pin":"[secret K]","people":482130}'],
  [48213, '48213', '"[secret K]"'],
  ['48213', '48213', '[secret K]'],
  [{ key: 'open-sesame' }, '{"key":"open-sesame"}', '"[secret K]"'],
])('%j with the secret %s reaches the model as %s, with a warning', (output, secret, forModel) => {
  expect(redacted(runOf(output), secret)).toMatchObject({ forModel, warnings: [warningOf('[secret K]')] });
});

test('there is no warning when only the logs held the secret', () => {
  const logs = [{ time: 0, level: 'info', message: 'open-sesame' }];
  expect(redacted({ ...runOf(1.5), logs }, 'open-sesame')).toMatchObject({
    forModel: '1.5',
    warnings: [],
    logs: [{ message: '[secret K]' }],
  });
});

test('a batch warns once, and the warning is not itself redacted', () => {
  const [item] = redacted(runOf('model'), 'model').warnings;
  const batch = { ...runOf(['model', 'model']), warnings: [`Item 1: ${item}`, `Item 2: ${item}`] };
  expect(redacted(redacted(batch, 'model'), 'model').warnings).toEqual([warningOf('[secret K]')]);
});

describe('the warning names each secret that was redacted for the model', () => {
  const redact = secretRedactor(Object.entries({ DOOR: 'open-sesame', PIN: '48213', UNUSED: 'swordfish' }));
  const warningsOf = (run) => redactAndWarn(run, redact).warnings;

  test('once, and none that was only in the logs or was a mark already', () => {
    const logs = [{ time: 0, level: 'info', message: 'swordfish' }];
    const run = { ...runOf(['[secret UNUSED]', '[secret PIN]', 48213, 'open-sesame', 48213]), logs };
    expect(warningsOf(run)).toEqual([warningOf('[secret PIN] or [secret DOOR]')]);
  });

  test('in a text file', () => {
    const resource = { uri: 'file:///a.csv', mimeType: 'text/csv', blob: btoa('a,open-sesame') };
    const run = { ...runOf(1), content: [{ type: 'resource', resource }] };
    expect(warningsOf(run)).toEqual([warningOf('[secret DOOR]')]);
  });

  test('in any item of a batch', () => {
    const warnings = ['open-sesame', 48213].map(
      (output, index) => `Item ${index + 1}: ${warningsOf(runOf(output))[0]}`,
    );
    const batch = { ...runOf(['[secret DOOR]', '[secret PIN]']), warnings };
    expect(warningsOf(batch)).toEqual([warningOf('[secret DOOR] or [secret PIN]')]);
  });
});

test('the warning is recognised whatever it names', () => {
  const [warning] = redacted(runOf('open-sesame'), 'open-sesame').warnings;
  const texts = [warning, `Item 12: ${warning}`, warningOf('[secret NAME]'), 'The secret K has no value.'];
  expect(texts.map(isRedactionWarning)).toEqual([true, true, true, false]);
});

test('texts, URIs and text files in the content are redacted', () => {
  const file = (uri, text) => ({
    type: 'resource',
    resource: { uri, mimeType: 'text/csv', blob: Buffer.from(text).toString('base64') },
  });
  const contentWith = (key) => [{ type: 'text', text: key }, file(`file:///${key}`, `é 5%,${key}`)];
  expect(redacted({ ...runOf(1), content: contentWith('open-sesame') }, 'open-sesame')).toMatchObject({
    content: contentWith('[secret K]'),
    warnings: [warningOf('[secret K]')],
  });
});

test.each(['PNG', 'M9QD', DOT.slice(20, 40), 'IHDR'])(
  'an image is not changed by the secret %s',
  (secret) => {
    const run = runOf({ content: [{ type: 'image', mimeType: 'image/png', data: DOT }] });
    expect(run.content).toMatchObject([{ data: DOT }]);
    expect(redacted(run, secret)).toEqual(run);
  },
);
