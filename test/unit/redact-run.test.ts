import { expect, test } from 'vitest';
import { emptyEnvironment } from '../../src/call/environment.ts';
import { REDACTION_WARNING, redactAndWarn } from '../../src/call/redact-run.ts';
import { blankRun, succeeded } from '../../src/call/run-record.ts';
import { secretRedactor } from '../../src/runtime/secrets.ts';
import { js } from '../support/tools.ts';

const DOT =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const runOf = (output) => succeeded(blankRun(emptyEnvironment()), js(''), output);
const redacted = (run, secret) => redactAndWarn(run, secretRedactor([['K', secret]]));

test.each([
  [{ pin: 48213, people: 482130 }, '48213', '{"pin":"[secret K]","people":482130}'],
  [48213, '48213', '"[secret K]"'],
  ['48213', '48213', '[secret K]'],
  [{ key: 'open-sesame' }, '{"key":"open-sesame"}', '"[secret K]"'],
])('%j with the secret %s reaches the model as %s, with a warning', (output, secret, forModel) => {
  expect(redacted(runOf(output), secret)).toMatchObject({ forModel, warnings: [REDACTION_WARNING] });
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
  expect(redacted(redacted(batch, 'model'), 'model').warnings).toEqual([REDACTION_WARNING]);
});

test('texts, URIs and text files in the content are redacted', () => {
  const file = (uri, text) => ({
    type: 'resource',
    resource: { uri, mimeType: 'text/csv', blob: Buffer.from(text).toString('base64') },
  });
  const contentWith = (key) => [{ type: 'text', text: key }, file(`file:///${key}`, `é 5%,${key}`)];
  expect(redacted({ ...runOf(1), content: contentWith('open-sesame') }, 'open-sesame')).toMatchObject({
    content: contentWith('[secret K]'),
    warnings: [REDACTION_WARNING],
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
