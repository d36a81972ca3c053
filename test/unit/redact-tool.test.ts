import { describe, expect, test } from 'vitest';
import { Redactor } from '../../src/app/redaction/redactor.ts';
import { inputRedactor } from '../../src/app/redaction/scanner.ts';
import { withSecretsDeclared } from '../../src/app/run/secret-declarations.ts';
import { redactResults } from '../../src/features/table/redact-results.ts';
import { EXAMPLES } from '../../src/tool/examples/examples.ts';
import { anySchema, fc } from '../support/arbitraries.ts';
import { js, py } from '../support/tools.ts';

const KEY = 'sk-a1B2c3D4e5F6g7H8i9J0';
const secret = (name, value) => ({ namespace: 'Default', name, value, secret: true });
const STORED = [
  secret('API_KEY', 'open-sesame'),
  secret('DB_PASSWORD', 'postgres'),
  secret('PIN', '48213'),
  secret('LIMIT', '100000'),
];

function redact(tool, choices) {
  const redactor = new Redactor(STORED, [tool], choices);
  return {
    tool: redactor.tool(tool),
    findings: redactor.findings.all,
    env: Object.fromEntries(redactor.takenFromCode),
  };
}

describe('a key that only a name gives away', () => {
  const VALUE = 'a8f3k29dk3h5j7s9d0f1g2h4';
  const knowing = (tools) => new Redactor([], []).knowing(new Redactor([], []).keysIn(tools));
  const url = `"https://api.example.com/v1/${VALUE}/orders"`;
  const copies = js(
    `return [${url}, { "X-Shop": "${VALUE}" }]`,
    {},
    { name: 'copies', files: { 'a.csv': `id,${VALUE}` } },
  );

  test.each([
    ['a constant', js(`const API_KEY = "${VALUE}"`)],
    ['a comment', py(`# api_key = "${VALUE}"`)],
    ['a fallback', js(`return env.SHOP_TOKEN ?? "${VALUE}"`)],
    ['a shared file', js('', {}, { files: { 'lib.js': `export const API_KEY = "${VALUE}"` } })],
    ['a description', js('', {}, { description: `Uses api_key=${VALUE}` })],
  ])('in %s is taken out of an earlier tool too, which still works', (_place, telling) => {
    const redactor = knowing([copies, telling]);
    const [first, second] = [copies, telling].map((tool) => redactor.tool(tool));
    expect(JSON.stringify([first, second, redactor.findings.all])).not.toContain(VALUE);
    const env = Object.fromEntries(redactor.takenFromCode);
    expect(runJavaScript(first.source, env)).toEqual(runJavaScript(copies.source, {}));
    expect(first.variables).toHaveLength(1);
  });

  test.each([
    ['// Secret: AUTH0_CLIENT_SECRET', 'return [env.AUTH0_CLIENT_SECRET, env["AUTH0_CLIENT_SECRET"]]'],
    [`const API_KEY = "${VALUE}"`, `return { ${VALUE}: 1 }`],
    ['const key = "1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlb"', 'return "sheets/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlb"'],
  ])('is not confused with a name or an id: %s', (telling, source) => {
    const other = js(source);
    expect(knowing([js(telling), other]).tool(other)).toEqual(other);
  });

  test.each([
    ['token', VALUE],
    ['API_KEY', 'QhTzKw7pLmXcVbNr'],
    ['DB_PASSWORD', 'Xk29!fjq#LmzPqrsw'],
  ])('is taken out of all its code if that calls it %s', (name, value) => {
    const tool = js(`const early = "v1/${value}/o"; const ${name} = "${value}"; return [early, ${name}]`);
    const redactor = knowing([tool]);
    const { source } = redactor.tool(tool);
    expect(source).not.toContain(value);
    expect(runJavaScript(source, Object.fromEntries(redactor.takenFromCode))).toEqual([
      `v1/${value}/o`,
      value,
    ]);
  });

  test('keeps the name that each tool has for it', () => {
    const tools = ['API_KEY', 'SHOP_TOKEN'].map((name) => js(`const ${name} = "${VALUE}"`));
    expect(knowing(tools).tool(tools[1]).source).toContain('env.SUBJECT_SHOP_TOKEN');
  });

  test('stays where no name does', () => {
    expect(knowing([copies]).tool(copies)).toEqual(copies);
  });
});

const runJavaScript = (source, env) =>
  new Function('globalThis', 'process', 'env', source)({ process: { env } }, { env }, env);

describe('code gives the same result once its secrets are entered', () => {
  test.each([
    'return "open-sesame"',
    'return"open-sesame"',
    'function process(key) { return [key] }\nreturn process("open-sesame")',
    "return { a: 'Bearer open-sesame', b: 'open-sesame:48213!'.length }",
    'const n = 1; return `${n}/open-sesame/${"open-sesame"}`',
    'const postgresPort = 5432; return [postgresPort, "postgres://app:postgres@db/shop"]',
    'const pin = 48213; return [pin, { password: "postgres" }]',
    `return process.env.OPENAI || '${KEY}'`,
    'return env["SHOP_TOKEN"] ?? "swordfish"',
    `const { SHOP_KEY = "${KEY}" } = process.env; return SHOP_KEY`,
    `const headers = { "X-Api-Key": "0123456789abcdef0123" }; return [headers, "?k=${KEY}"] // ${KEY}`,
    `return "-----BEGIN PRIVATE KEY-----\\n${'a1B2c3D4'.repeat(8)}\\n-----END PRIVATE KEY-----\\n"`,
    `return "-----BEGIN PRIVATE KEY-----\\n" + "${'a1B2c3D4'.repeat(8)}\\n" + "-----END PRIVATE KEY-----"`,
  ])('%s', (source) => {
    const { tool, env } = redact(js(source));
    expect(tool.source).not.toMatch(/sesame|48213|:postgres@|"postgres"|a1B2|swordfish|0123456789/);
    expect(runJavaScript(tool.source, env)).toEqual(runJavaScript(source, {}));
    expect(tool.variables).toEqual(Object.keys(env).map((name) => ({ name, secret: true, required: true })));
  });
});

test.each([
  [`key = os.getenv("K", "${KEY}")`, 'key = os.getenv("K", "")'],
  [
    'key = os.environ.get(\n  "SHOP_TOKEN", default="swordfish")',
    'key = os.environ.get(\n  "SHOP_TOKEN", default="")',
  ],
  ["key = env.get('DB_PASSWORD') or 'postgres'", "key = env.get('DB_PASSWORD') or ''"],
  ['url = f"{base}?k=open-sesame"', 'url = (f"{base}?k=" + env.get("API_KEY", ""))'],
  [
    `def main(api_key: str = "${KEY}"): pass`,
    'def main(api_key: str = env.get("SUBJECT_API_KEY", "")): pass',
  ],
  ['env = "test"\nkey = "open-sesame"', 'env = "test"\nkey = __import__("os").environ.get("API_KEY", "")'],
  ['hmac.new(b"open-sesame")', 'hmac.new(env.get("API_KEY", "").encode())'],
  ['x = "Bearer " "open-sesame" "!"', 'x = ("Bearer " "" + env.get("API_KEY", "") + "" "!")'],
  ['x = """{"k": "open-sesame"}"""', `x = ("""{"k": """ + '"' + env.get("API_KEY", "") + """"}""")`],
  [
    'def f(a,\n  env): return "open-sesame"',
    'def f(a,\n  env): return __import__("os").environ.get("API_KEY", "")',
  ],
  ['"""Uses open-sesame."""', '"""Uses [secret API_KEY]."""'],
])('Python: %s', (source, expected) => {
  expect(redact(py(source)).tool.source).toBe(expected);
});

test.each([
  js(
    'import postgres from "postgres";\nconst postgresPort = 5432;\nreturn postgres("postgres://db/postgres")',
  ),
  js('return [100000, "100000", 1000000, process.env.MAX_TOKENS ?? "100000"]'),
  js(
    'const key = "Enter", token = "0x6B175474E89094C44Da98b954EedeAC495271d0F"; return env.NASA_KEY || "DEMO_KEY"',
  ),
  js('return { password: "required", apiKey: "YOUR_API_KEY_1", url: `https://${user}:${env.PASS}@db` }'),
  js('console.log(env.TOKEN, "hello", env["TOKEN"], "hello", env.TOKEN || "(not set)")'),
  js('const storageKey = "cart_items_v2", s3Key = "reports/2024/q1.csv", auth = "oauth2", pwd = "/home/u1"'),
  js('const tokenModel = "cl100k_base", PASSWORD_CHARS = "abcdefghijklmnopqrstuvwxyz0123456789"'),
  js('return sign(process.env.SECRET_KEY, "sha256")'),
  py('headers = {"authorization": "Bearer " + env.SHOP_KEY, "content-type": "application/json"}'),
  py('import postgres\nregion = os.getenv("REGION", "eu-west-1")  # postgres'),
  js(
    '',
    { engine: { enum: ['postgres', 'mysql'], default: 'postgres' } },
    { description: 'Queries postgres.' },
  ),
  js(
    '',
    {},
    { tests: [{ arguments: { engine: 'postgres', password: 'abc123' }, expect: { output: 100000 } }] },
  ),
  ...EXAMPLES.map(({ tool }) => tool),
])('a tool with no credential is unchanged: $source', (tool) => {
  expect(redact(tool).tool).toEqual(tool);
});

test('any schema without a secret is unchanged', () => {
  fc.assert(
    fc.property(anySchema, (inputSchema) => {
      expect(redact({ ...js(''), inputSchema }).tool.inputSchema).toEqual(inputSchema);
    }),
  );
});

test('each place is named, and no value is', () => {
  const leaky = js(
    `\nreturn env.K || "${KEY}"`,
    { api_key: { type: 'string', default: '0123456789abcdef0123' } },
    {
      description: 'Queries postgres.',
      packages: ['lib @ https://ann:swordfish@files.test/lib.whl'],
      parsed: { description: 'Try open-sesame.' },
      tests: [{ fixtures: { http: [{ url: `https://a.test/${KEY}` }] } }],
    },
  );
  const { tool, findings } = redact(leaky);
  expect(JSON.stringify([tool, findings])).not.toMatch(/a1B2|0123456789|swordfish|sesame/);
  expect(findings.map(({ place, isRedacted }) => [place, isRedacted]).toSorted()).toEqual([
    ['subject, code, line 2', true],
    ['subject, defaults of the inputs', true],
    ['subject, description', false],
    ['subject, description', true],
    ['subject, packages', true],
    ['subject, test 1', true],
  ]);
  // The test gives the code the very text that its recorded URL now has.
  expect(tool.tests[0].fixtures).toEqual({
    http: [{ url: 'https://a.test/[secret K]' }],
    secrets: { K: '[secret K]' },
  });
});

test('the person can overrule each default', () => {
  const tool = js(`return ["postgres",\n"${KEY}"]`);
  const opposite = new Map(redact(tool).findings.map(({ id, isRedacted }) => [id, !isRedacted]));
  expect(redact(tool, opposite).tool.source).toBe(`return [process.env.DB_PASSWORD,\n"${KEY}"]`);
});

test('a variable that only another tool declares secret is redacted', () => {
  const variables = [{ ...secret('DOOR', 'back-door'), secret: false }];
  const redactor = new Redactor(variables, [js('', {}, { variables: [{ name: 'DOOR', secret: true }] })]);
  expect(redactor.data('Take back-door.', 'Case 1', 'definition')).toBe('Take [secret DOOR].');
});

test("a server's tools declare the variables that are marked secret, whatever they are called", () => {
  const stored = [secret('DOOR', 'back-door'), secret('GATE', ''), secret('UNREAD', 'other')];
  const tool = js('return [env.DOOR, env.GATE, env.REGION]', {}, { variables: [{ name: 'GATE' }] });
  expect(withSecretsDeclared(tool, stored).variables).toEqual([
    { name: 'GATE', secret: true },
    { name: 'DOOR', secret: true },
  ]);
});

test('a PIN with a leading zero is no number by chance', () => {
  expect(new Redactor([secret('PIN', '0731')], []).data('0731', 'Column a', 'input')).toBe('[secret PIN]');
});

test('a default that holds a credential is left out, and its variable is asked for', () => {
  const variables = [{ name: 'FEED', default: '/feed?k=open-sesame' }];
  const { tool } = redact(js('', { token: { type: 'string', default: KEY } }, { variables }));
  expect(tool.inputSchema.properties).toEqual({ token: { type: 'string' } });
  expect(tool.variables).toEqual([{ name: 'FEED', secret: true, required: true }]);
});

test("a table's cell is a credential by its column or its value, also where a result repeats it", () => {
  const given = {
    Password: 'swordfish',
    note: KEY,
    code: '48213',
    engine: 'postgres',
    people: '100000',
    key: 'PROJ-1234',
  };
  const result = {
    row: { number: 1, line: 1, cells: Object.values(given) },
    arguments: { ok: true, value: given },
    run: { output: 'Tried swordfish on postgres.', warnings: [] },
  };
  const [redacted] = redactResults([result], Object.keys(given), new Redactor(STORED, []));
  const cells = [
    '[secret PASSWORD]',
    '[secret OTHER_API_KEY]',
    '[secret PIN]',
    'postgres',
    '100000',
    'PROJ-1234',
  ];
  expect([redacted.row.cells, Object.values(redacted.arguments.value)]).toEqual([cells, cells]);
  expect(redacted.run.output).toBe('Tried [secret PASSWORD] on postgres.');
});

test('a password that only a URL holds gets a variable that does not ask for the URL', () => {
  const redactor = new Redactor([secret('DATABASE_URL', 'db://app:sword-fish@host')], []);
  expect(redactor.tool(js('return "sword-fish"')).source).toBe(
    'return process.env.SUBJECT_PART_OF_DATABASE_URL',
  );
});

describe('in text for a model', () => {
  const hide = inputRedactor([
    ['K', 'secret'],
    ['K', '4821'],
    ['K', 'x7#Qz'],
    ['K', 'new york'],
    ['K', '48213'],
  ]);

  test.each([
    'Is it a secret?',
    'Pass secret or public',
    'secret://db',
    'mailto:secret@host',
    'order 4821',
    'pin secret to version 16',
    '?q=new+york',
    '?q=new%20york',
  ])('%s stays', (text) => expect(hide(text)).toBe(text));

  test.each([
    'password: secret',
    'redis://:secret@host',
    'db%3A%2F%2Fapp%3Asecret%40host',
    '%3Fpassword%3Dsecret',
    'got {\\"password\\":\\"secret\\"}',
    'Authorization: Bearer secret',
    'DB_PASSWORD   = "secret"',
    '**Password:** secret',
    '--password secret',
    '<password>secret</password>',
    'my admin password is secret',
    'The password for admin was  secret',
    'PIN 4821',
    'PIN code 4821',
    'try x7#Qz',
    'try 48213',
    `try ${btoa('secret')}`,
  ])('%s is redacted', (text) => expect(hide(text)).toContain('[secret K]'));
});

test("a test's Basic header keeps the user's name before a secret", () => {
  const headers = { authorization: 'Basic YW5uQGV4YW1wbGUuY29tO[secret API_KEY]' };
  const tool = js(
    'return 1',
    {},
    { tests: [{ name: 'a', arguments: {}, expect: { requests: [{ headers }] } }] },
  );
  expect(redact(tool)).toMatchObject({ tool, findings: [] });
});
