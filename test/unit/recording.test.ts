import { describe, expect, test } from 'vitest';
import { recordingOf } from '../../src/app/run/recording.ts';
import { emptyEnvironment } from '../../src/call/environment.ts';
import { RecordedResponses } from '../../src/runtime/http/recorded.ts';
import { js } from '../support/tools.ts';

const TOKEN = 'canary-0123456789';

function record(tool, { body = '', headers = [], sent = [], ...environment } = {}) {
  const request = { method: 'GET', url: `https://api.test/me?t=${TOKEN}`, headers: sent };
  const response = { status: 200, headers, body: new TextEncoder().encode(body) };
  const observed = { argumentsText: '{}', startedAt: 0, secrets: [], exchanges: [{ request, response }] };
  return recordingOf(tool, { ...observed, environment: { ...emptyEnvironment(), ...environment } }).fixtures;
}

test.each([
  ['JSON', { body: JSON.stringify({ access_token: TOKEN }) }],
  ['JSON with spaces, deep down', { body: JSON.stringify({ data: [{ sessionToken: TOKEN }] }, null, 2) }],
  ['form fields', { body: `access_token=${TOKEN}&scope=repo` }],
  ['a signed redirect', { headers: [['location', `https://cdn.test/a?X-Amz-Signature=${TOKEN}`]] }],
  ['a redirect with a token', { headers: [['location', `https://cdn.test/a?authToken=${TOKEN}`]] }],
  ["a redirect's fragment", { headers: [['location', `https://cdn.test/a#access_token=${TOKEN}`]] }],
  ['a token that is named like a cursor', { headers: [['location', `/a#page_access_token=${TOKEN}`]] }],
  ['a header', { headers: [['x-auth-token', TOKEN]] }],
  [
    'a cookie',
    {
      headers: [
        ['set-cookie', `sid=${TOKEN}; HttpOnly`],
        ['set-cookie', 'theme=dark'],
      ],
    },
  ],
  ['a field that also sounds like paging', { body: JSON.stringify({ page_access_token: TOKEN }) }],
  ['a pair of tokens', { body: JSON.stringify({ tokens: { refresh: TOKEN } }) }],
  [
    'a field of any name',
    { body: JSON.stringify({ key: TOKEN }), sent: [['Authorization', `Token ${TOKEN}`]] },
  ],
  ['XML', { body: `<ticket>${TOKEN}</ticket>`, sent: [['X-Auth-Token', TOKEN]] }],
  [
    'any field of a store',
    { memory: { auth: { value: TOKEN } }, sent: [['Authorization', `Bearer ${TOKEN}`]] },
  ],
  ['a store', { memory: { auth: { refreshToken: TOKEN } } }],
  ['the context', { context: { auth: { token: TOKEN } } }],
])('a token in %s is kept by its name only, wherever it is used', (_, seen) => {
  const fixtures = record(js('await memory.get_content("auth"); context.auth'), seen);
  expect(JSON.stringify(fixtures)).not.toContain('canary');
  expect(fixtures.http[0].url).toContain(Object.values(fixtures.secrets)[0]);
});

test.each(['JSESSIONID=8F3KQ92magpie7AB12CD34!-1234567', 'next_session=qZvXkPwmagpieUhGfDsAlKjBnC'])(
  'the cookie %s is not kept',
  (line) => {
    expect(JSON.stringify(record(js(''), { headers: [['set-cookie', line]] }))).not.toContain('magpie');
  },
);

test('each cookie of a response is replayed by itself', () => {
  const headers = [
    ['set-cookie', 'theme=dark'],
    ['set-cookie', 'tz=UTC; Expires=Fri, 1 Jan 2100 00:00:00 GMT'],
  ];
  const { http } = record(js(''), { headers });
  const replayed = new RecordedResponses(http, (value) => value).answer({ ...http[0], headers: [] });
  expect(replayed.headers.filter(([name]) => name === 'set-cookie')).toEqual(headers);
});

test('what only sounds like a token is kept', () => {
  const body = {
    token_type: 'Bearer',
    next_page_token: 'CiAKGjBpNDd2Nmp2Zml2',
    key: 'PROJ-123456',
    token: 'strawberry',
    password: 'must have eight characters',
  };
  expect(record(js(''), { body: JSON.stringify(body) }).http[0].body).toEqual(body);
});

test.each([
  ['return 1', undefined],
  ['// In this context, nothing is read.', undefined],
  ['return context.step', { step: 1 }],
  ['const { step } = context', { step: 1 }],
  ['return context[key]', { step: 1, card: 2 }],
  ['return Object.keys(context)', { step: 1, card: 2 }],
  ['return { ...context }', { step: 1, card: 2 }],
  ['return context?.[key]', { step: 1, card: 2 }],
  ['const all = context; return all[key]', { step: 1, card: 2 }],
  ['const { step, ...rest } = context', { step: 1, card: 2 }],
  ['return render(template, context)', { step: 1, card: 2 }],
  ['return { context }', { step: 1, card: 2 }],
  ['return context.pop(key)', { step: 1, card: 2 }],
  ['return context["k%s" % n]', { step: 1, card: 2 }],
  ['return context.get("step", 0)', { step: 1 }],
  ['def main(context): return context["step"]', { step: 1 }],
  ['const run = (input, context) => context?.step', { step: 1 }],
  ['export default { execute(input, context) { return 1 } }', undefined],
])('of the context, "%s" records %j', (source, context) => {
  expect(record(js(source), { context: { step: 1, card: 2 } }).context).toEqual(context);
});

describe('a secret that is an ordinary word', () => {
  const MARK = '[secret DB_PASSWORD]';

  function recordWith(tool, given) {
    const echo = { engine: 'postgres', password: 'postgres' };
    const request = { method: 'GET', url: 'https://api.test/postgres', headers: [] };
    const response = { status: 200, headers: [], body: new TextEncoder().encode(JSON.stringify(echo)) };
    const secrets = { DB_PASSWORD: 'postgres' };
    const { argumentsText, fixtures } = recordingOf(tool, {
      argumentsText: JSON.stringify(given),
      startedAt: 0,
      secrets: Object.entries(secrets),
      exchanges: [{ request, response }],
      environment: { ...emptyEnvironment(), secrets, context: echo },
    });
    const [{ url, body }] = fixtures.http;
    return { given: JSON.parse(argumentsText), path: url.split('/').at(-1), body, context: fixtures.context };
  }

  test.each([
    ['reads another secret', 'env.OTHER; process.env["MORE"]; const { LAST } = env', 'postgres'],
    ['reads another in Python', 'from os import environ\nos.getenv("A", ""); environ.get("B")', 'postgres'],
    ['reads it', 'env.DB_PASSWORD // ask postgres', MARK],
    ['works out a name', 'env[who + "_PASSWORD"]', MARK],
    ['works out a name in Python', 'os.environ.get(name)', MARK],
    ['takes all variables', 'Object.values(process.env)', MARK],
  ])(
    'stays in the arguments of a tool that %s, and elsewhere only if it is from them',
    (_, source, engine) => {
      const kept = { engine, password: MARK };
      expect(
        recordWith(js(`${source}; send(context)`), { engine: 'postgres', password: 'postgres' }),
      ).toEqual({
        given: { engine: 'postgres', password: MARK },
        path: engine,
        body: kept,
        context: kept,
      });
    },
  );

  test('is redacted if it may have come from another tool', () => {
    expect(JSON.stringify(recordWith(js('send(context)'), {}))).not.toContain('postgres');
  });

  test('stays if the code has it', () => {
    expect(recordWith(js('reply.engine === "postgres"'), {}).body.engine).toBe('postgres');
  });

  test('is redacted in the arguments of an AI tool', () => {
    const tool = js('Say it.', {}, { language: 'instruction' });
    expect(recordWith(tool, { engine: 'postgres' }).given).toEqual({ engine: MARK });
  });
});

test.each([
  ['env[who + "_KEY"]', { SHOP_KEY: '[secret SHOP_KEY]' }],
  ['env.REGION', undefined],
])('with %s, a test names the secrets that were sent and no other', (source, named) => {
  expect(record(js(source), { secrets: { SHOP_KEY: TOKEN, PRIVATE: 'not-sent-1' } }).secrets).toEqual(named);
});
