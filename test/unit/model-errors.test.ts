import { afterAll, expect, test } from 'vitest';
import { events, refusal, serveRawModel } from '../support/raw-model.ts';

const mock = await serveRawModel();
afterAll(() => mock.close());

const FLAGGED = { code: 403, message: 'Your input was flagged', metadata: { reasons: ['violence'] } };
const UPSTREAM = {
  code: 400,
  message: 'Provider returned error',
  metadata: { raw: JSON.stringify({ error: { message: 'tools.0: bad schema' } }) },
};
const SPEND_CAP = {
  type: 'rate_limit_error',
  message: 'Access resumes next month.',
  details: { error_code: 'enforced_spend_limit_reached' },
};
const OWN_LIMIT = {
  type: 'invalid_request_error',
  message: 'You have reached your specified API usage limits.',
};
const DAILY = {
  message: 'Quota exceeded',
  details: [{ violations: [{ quotaId: 'RequestsPerDayPerProject' }] }],
};

test.each([
  ['openai-compatible', 'moderation', refusal(403, FLAGGED), /content filter.*was flagged/],
  ['openai-compatible', 'moderation', events({ error: FLAGGED, choices: [] }), /content filter/],
  ['openai-compatible', 'key', refusal(403, { message: 'Forbidden' }), /needs a key/],
  ['openai-compatible', 'quota', refusal(403, { message: 'Key limit exceeded' }), /usage limit/],
  ['openai-compatible', 'refused', refusal(400, UPSTREAM), /Provider returned error: tools.0: bad schema/],
  ['openai-compatible', 'refused', events({ choices: [{ error: UPSTREAM }] }), /bad schema/],
  [
    'openai-compatible',
    'refused',
    refusal(500, 'exceeds the context length'),
    /longer than the model's context/,
  ],
  ['openai', 'refused', refusal(400, { message: "Invalid schema for function 'moderation'" }), /status 400/],
  ['anthropic', 'refused', refusal(400, { message: 'tools.0.properties.pricePerDay: bad' }), /status 400/],
  ['openai-compatible', 'refused', refusal(400, { failed_generation: '{"flagged":' }), /status 400/],
  ['openai-compatible', 'server', refusal(408, { message: 'Timed out' }), /Try again/],
  ['anthropic', 'quota', refusal(429, SPEND_CAP), /spending or usage limit.*next month/],
  ['anthropic', 'quota', refusal(400, OWN_LIMIT), /spending or usage limit/],
  ['gemini', 'quota', refusal(429, DAILY), /usage limit/],
])('%s: a failure of the kind %s gives its cause', async (provider, kind, reply, message) => {
  expect((await mock.turn(provider, [reply])).error).toMatchObject({
    kind,
    message: expect.stringMatching(message),
  });
  expect(mock.requests).toHaveLength(1);
});
