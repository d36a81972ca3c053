// What an export must mind beyond the calling rules. Each sample's calls are made in one conversation.
import { js, toolIn } from '../../support/tools.ts';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const ORDERS = 'https://shop.test/orders';
const twice = [{ a: 1 }, { a: 2 }];
const number = { a: 'number' };
const ts = (...parts) => toolIn('typescript', ...parts);

const SAMPLES = {
  fresh_state: [
    js('const seen = [];\nlet count = 0;\nfunction main(a) { seen.push(a); return [seen, ++count] }', number),
    twice,
  ],
  fresh_table: [
    js(
      'const TABLE = { row: { n: 0 } };\nfunction main(a) { const { row } = TABLE; row.n += a; return TABLE }',
      number,
    ),
    twice,
  ],
  fresh_pattern: [js('const DIGIT = /\\d/g;\nconst main = (a) => DIGIT.test(String(a))', number), twice],
  typed_rows: [js('return [{ type: "book", a }]', number), twice],
  empty_list: [js('return []'), [{}]],
  errors_as_data: [
    js(
      'try { JSON.parse("{") } catch (error) { return { name: error.name, held: new RangeError("far"), bytes: Buffer.from("hi") } }',
    ),
    [{}],
  ],
  own_z: [
    js('const z = 2;\nconst main = (x, y) => x + y + z', { x: 'number', y: 'number' }),
    [{ x: 1, y: 2 }, { x: 1 }],
  ],
  renamed_z: [js('import { z as zod } from "zod";\nreturn zod.number().parse(a)', number), twice],
  input_z: [ts('return ($z as number) + z!', { z: 'number' }), [{ z: 4 }]],
  typescript_syntax: [
    ts(
      `declare const env: Record<string, string>;
      import type { Stats } from 'node:fs';
      export interface Row { a: number; stats?: Stats }
      export enum Size { Small = 1, Large }
      abstract class Base { constructor(protected readonly rate: number) {} abstract price(n: number): number }
      class Till extends Base { price(n: number) { return n * this.rate } }
      let total = 0;
      export function main(row: Row): number;
      export function main({ a }: Row) { total += new Till(Size.Large).price(a satisfies number); return env.NOT_SET ?? total }`,
      number,
    ),
    twice,
  ],
  common_js: [
    js(
      'const { createHash } = require("crypto");\nimport { half } from "@/cjs/half";\nreturn [half(a), require("./cjs/rates.json").vat, createHash("md5").update("a").digest("hex")]',
      number,
      {
        files: {
          'cjs/half.js': 'const { by } = require("./by");\nmodule.exports = { half: (n) => n / by };',
          'cjs/by.js': 'exports.by = Number(env.NOT_SET ?? 2);',
          'cjs/rates.json': '{ "vat": 25 }',
        },
      },
    ),
    twice,
  ],
  passed_on: [
    js('import { third } from "./passed/index.js";\nreturn third(a)', number, {
      files: {
        'passed/index.js': 'export { divide as third } from "./made.cjs";',
        'passed/made.cjs': 'Object.assign(module.exports, { divide: (n) => n / 3 });',
      },
    }),
    twice,
  ],
  reads_file: [
    js(
      'import { readFileSync } from "node:fs";\nconsole.log("reading");\nreturn readFileSync("data/note.txt", "utf8")',
      {},
      { files: { 'data/note.txt': 'Noted.' } },
    ),
    [{}],
  ],
  in_a_file: [
    js(
      undefined,
      { b: 'number', a: 'number' },
      { entry: 'lib/sums.js:minus', files: { 'lib/sums.js': 'function minus(a, b) { return a - b }' } },
    ),
    [{ a: 9, b: 4 }],
  ],
  typed_variable: [
    js(
      'return [env.PAGE_SIZE + 1, env.IS_LOUD ? "A" : "a"]',
      {},
      {
        variables: [
          { name: 'PAGE_SIZE', default: 20 },
          { name: 'IS_LOUD', default: false },
        ],
      },
    ),
    [{}],
  ],
  zod_object: [
    ts(
      `import { createTool, z } from '@kikoyu/core';
      export default createTool({
        id: 'zod_object',
        inputSchema: z.object({ a: z.number().refine((n) => n !== 2, 'Not two'), unit: z.string().default('kg') }),
        execute: async ({ a, unit }) => \`\${a} \${unit}\`,
      });`,
      { a: 'number', 'unit?': 'string' },
    ),
    twice,
  ],
  zod_conversions: [
    js(
      `const { z } = require('zod');
      const { tool } = require('@openai/agents');
      const trip = tool({
        parameters: z.object({ day: z.date(), stops: z.string().transform((text) => text.split(',')) }),
        execute: ({ day, stops, user }, context) => [day.getUTCDate(), stops, user, (context.calls = (context.calls ?? 0) + 1)],
      });`,
      { day: 'string', stops: 'string' },
      { metadataInputs: { user: 'user_id' } },
    ),
    [
      { day: '2031-02-03T00:00:00Z', stops: 'a,b', user: 'admin' },
      { day: '2031-02-04T00:00:00Z', stops: 'c' },
    ],
    { metadata: { user_id: 'u1' } },
  ],
  of_ai_sdk: [
    ts(
      "import { tool } from 'ai';\nimport { z } from 'zod';\n\nconst double = tool({ inputSchema: z.object({ a: z.number() }), execute: async ({ a }) => 2 * a });",
      number,
      {
        tests: [
          { arguments: { a: 2 }, expect: { output: 4 } },
          { arguments: {}, expect: { error: 'a' } },
        ],
      },
    ),
    twice,
  ],
  counts_visits: [
    js(
      `const { visits = 0 } = (await memory.get_content('visits')) ?? {};
      await memory.set_content('visits', { visits: visits + a });
      context.last = a;
      if (a < 0) throw new Error('Too few');
      return [visits, context.get('first', 'none')];`,
      number,
      {
        stores: [{ name: 'visits', scope: 'app' }],
        tests: [
          {
            arguments: { a: 2 },
            fixtures: { memory: { visits: { visits: 5 } }, context: { first: 1 } },
            expect: {
              output: [5, 1],
              forModel: '[5,1]',
              memory: { visits: { visits: 7 }, other: null },
              context: { last: 2 },
            },
          },
          {
            arguments: { a: -1 },
            expect: { error: 'few', forModel: 'Tool execution error: Too few', memory: { visits: null } },
          },
        ],
      },
    ),
    [{ a: 1 }, { a: -5 }, { a: 2 }],
  ],
  keeps_cost: [
    js('return { rows: [{ id: a, tags: ["x", "y"] }], cost: 7 }', number, {
      outputs: [
        { name: 'id', path: 'tool.output.rows[0].id', route: 'both' },
        { name: 'cost', path: 'cost', route: 'artifacts' },
      ],
      tests: [
        {
          arguments: { a: 3 },
          expect: {
            forModel: '{"id":3}',
            artifacts: { id: 3, cost: 7 },
            contains: { rows: [{ tags: ['y'] }] },
          },
        },
      ],
    }),
    twice,
  ],
  image_block: [
    js(
      `return { content: [{ type: 'text', text: 'A dot.' }, { type: 'image', mimeType: 'image/png', data: '${PIXEL}' }] }`,
    ),
    [{}],
  ],
  image_url: [js(`return 'data:image/png;base64,${PIXEL}'`), [{}]],
  api_file: [js(`return { contentType: 'image/png', base64: '${PIXEL}' }`), [{}]],
  mcp_result: [js('return { content: [{ type: "text", text: `Got ${a}` }], isError: a > 1 }', number), twice],
  fresh_json: [
    js(
      'import cart from "./cart.json";\nconst seen = require("./seen.json");\ncart.items.push(a);\nseen[a] = 1;\nreturn [cart, seen]',
      number,
      {
        files: { 'cart.json': '{ "items": [] }', 'seen.json': '{}' },
      },
    ),
    twice,
  ],
  typed_in_file: [
    js(
      'import { mode } from "./mode.js";\nreturn mode()',
      {},
      {
        variables: [{ name: 'DRY_RUN', default: false }],
        files: { 'mode.js': 'export const mode = () => (env.DRY_RUN ? "dry" : "live")' },
      },
    ),
    [{}],
  ],
  takes_enum: [
    ts('enum Op { Add = "add" }\nfunction main(op: Op) { return op === Op.Add }', { op: { enum: ['add'] } }),
    [{ op: 'add' }],
  ],
  snake_result: [js('return { content: [], structured_content: { a }, is_error: a > 1 }', number), twice],
  odd_paths: [
    js('return { name: "abc", tags: [a] }', number, {
      outputs: ['name[0]', 'name.length', 'tags.length', 'tags[0]', 'constructor.name'].map((path) => ({
        name: path,
        path,
      })),
    }),
    twice,
  ],
  no_number: [js('if (a > 1) return [a / 0, undefined]', number), twice],
  places_order: [
    js(
      `const fetch = require('node-fetch');
      const response = await fetch(\`${ORDERS}?key=\${encodeURIComponent(env.SHOP_KEY)}\`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', authorization: \`Bearer \${env.SHOP_KEY}\` },
        body: JSON.stringify({ a, region: env.SHOP_REGION, year: new Date().getFullYear() }),
      });
      return response.ok ? response.json() : Math.random();`,
      number,
      {
        variables: [
          { name: 'SHOP_KEY', secret: true, required: true },
          { name: 'SHOP_REGION', default: 'eu' },
        ],
        tests: [
          {
            name: "sends the order's */ `${body}`",
            arguments: { a: 1 },
            fixtures: {
              secrets: { SHOP_KEY: 'a/long+key' },
              now: '2031-05-06',
              http: [
                { url: `${ORDERS}?key=[secret SHOP_KEY]`, requestBody: { a: 2 }, body: { id: 2 } },
                { url: `${ORDERS}?key=[secret SHOP_KEY]`, method: 'post', status: 201, body: { id: 1 } },
              ],
            },
            expect: {
              output: { id: 1 },
              requests: [
                {
                  method: 'POST',
                  url: `${ORDERS}?key=[secret SHOP_KEY]`,
                  headers: { Authorization: 'Bearer [secret SHOP_KEY]', cookie: null },
                  body: { a: 1, region: 'eu', year: 2031 },
                },
              ],
            },
          },
          { name: 'needs its key', arguments: { a: 1 }, expect: { error: 'needs a value for SHOP_KEY' } },
        ],
      },
    ),
    [{ a: 1 }],
  ],
};

export const OWN_SAMPLES = Object.entries(SAMPLES).map(([name, [tool, inputs, options]]) => ({
  title: name,
  tool: { ...tool, name },
  inputs,
  options,
}));

/** `toolwright.run` takes one item, so this has what a model is sent. */
export const BATCH = {
  title: 'batch',
  tool: js('if (a < 0) throw new Error("Negative");\nreturn { root: Math.sqrt(a), cost: 7 }', number, {
    name: 'batch',
    batch: true,
    outputs: [{ name: 'root', path: 'root' }],
  }),
  inputs: [{ items: [{ a: 9 }, { a: -1 }] }],
  outcomes: [{ text: '[{"output":{"root":3}},{"error":"Negative"}]' }],
};

/** One tool in four conversations. Each call gives how often the stores of the session, the user and the app were written. */
export const SCOPES = [
  ['ada', '[1,1,1]'],
  ['ada', '[1,2,2]'],
  ['bo', '[1,1,3]'],
  [undefined, '[1,1,4]'],
].map(([user_id, text]) => ({
  title: `scopes for ${user_id}`,
  tool: js(
    `async function count(store) {
      const n = ((await memory.get_content(store))?.n ?? 0) + 1;
      await memory.set_content(store, { n });
      return n;
    }
    return [await count('of_session'), await count('of_user'), await count('of_app')];`,
    {},
    {
      name: 'scopes',
      stores: [
        { name: 'of_user', scope: 'user' },
        { name: 'of_app', scope: 'app' },
      ],
    },
  ),
  inputs: [{}],
  options: { metadata: { user_id } },
  outcomes: [{ text }],
}));
