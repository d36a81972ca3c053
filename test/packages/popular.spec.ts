import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test as base } from '../support/fixtures.ts';
import { installedPackages, serveNpm } from '../support/npm-registry.ts';
import { js } from '../support/tools.ts';

/** Each is a module that runs as it stands, in a tool and in Node. */
const USES = {
  ajv: `import Ajv from 'ajv';
    const check = new Ajv({ allErrors: true }).compile({ type: 'object', required: ['a'], properties: { b: { maximum: 3, type: 'number' } } });
    const answer = [check({ b: 4 }), check.errors];`,
  'bignumber.js': `import BigNumber from 'bignumber.js';
    const answer = new BigNumber(2).pow(200).dividedBy(7).toFormat(3);`,
  'chrono-node': `import * as chrono from 'chrono-node';
    const answer = chrono.parseDate('next Friday at 4pm', new Date('2027-01-04T09:00Z'));`,
  'cron-parser': `import { CronExpressionParser } from 'cron-parser';
    const answer = CronExpressionParser.parse('0 9 * * 1', { currentDate: '2027-03-27T00:00Z', tz: 'Europe/Paris' }).take(2).map((date) => date.toISOString());`,
  'crypto-js': `const CryptoJS = require('crypto-js');
    const answer = [CryptoJS.SHA3('a').toString(), CryptoJS.AES.decrypt(CryptoJS.AES.encrypt('héllo', 'k').toString(), 'k').toString(CryptoJS.enc.Utf8)];`,
  'csv-parse': `import { parse } from 'csv-parse';
    import { parse as parseAll } from 'csv-parse/sync';
    const answer = [parseAll('a,b\\n1,"x,y"', { columns: true })];
    for await (const row of parse('1;2\\n3;4', { delimiter: ';', cast: true })) answer.push(row);`,
  'currency.js': `import currency from 'currency.js';
    const answer = currency(100).distribute(3).map((part) => part.format());`,
  dayjs: `import dayjs from 'dayjs';
    import utc from 'dayjs/plugin/utc.js';
    import timezone from 'dayjs/plugin/timezone.js';
    dayjs.extend(utc);
    dayjs.extend(timezone);
    const answer = dayjs('2027-07-01T12:00Z').tz('Asia/Tokyo').format('ddd HH:mm Z');`,
  'decimal.js': `const Decimal = require('decimal.js');
    const answer = new Decimal(2).sqrt().toString();`,
  diff: `import { createPatch } from 'diff';
    const answer = createPatch('a.txt', 'one\\ntwo\\n', 'one\\n2\\n');`,
  'fast-xml-parser': `import { XMLParser } from 'fast-xml-parser';
    const answer = new XMLParser({ ignoreAttributes: false }).parse('<a x="1"><b>2</b><b>&lt;</b></a>');`,
  figlet: `import figlet from 'figlet';
    import font from 'figlet/fonts/Small';
    figlet.parseFont('Small', font);
    const answer = figlet.textSync('Hi', { font: 'Small' });`,
  'fuse.js': `import Fuse from 'fuse.js';
    const answer = new Fuse(['apple', 'maple', 'grape']).search('aple');`,
  handlebars: `import Handlebars from 'handlebars';
    const answer = Handlebars.compile('{{#each a}}<{{this}}>{{/each}}')({ a: [1, '&'] });`,
  he: `import he from 'he';
    const answer = [he.encode('© 𝌆'), he.decode('&notin;')];`,
  'iconv-lite': `import iconv from 'iconv-lite';
    const answer = [iconv.encode('日本', 'shift_jis').toString('hex'), iconv.decode(Buffer.from([0xc6]), 'win1251')];`,
  jose: `import * as jose from 'jose';
    const { privateKey, publicKey } = await jose.generateKeyPair('ES256');
    const token = await new jose.SignJWT({ a: 1 }).setProtectedHeader({ alg: 'ES256' }).sign(privateKey);
    const key = new Uint8Array(32).fill(7);
    const sealed = await new jose.EncryptJWT({ b: 2 }).setProtectedHeader({ alg: 'A256KW', enc: 'A256GCM' }).encrypt(key);
    const answer = [(await jose.jwtVerify(token, publicKey)).payload, (await jose.jwtDecrypt(sealed, key)).payload];`,
  'js-yaml': `import * as yaml from 'js-yaml';
    const answer = yaml.dump(yaml.load('a: &x [1, yes]\\nb: *x'));`,
  'jsonpath-plus': `import { JSONPath } from 'jsonpath-plus';
    const answer = JSONPath({ path: '$..b[?(@ > 1)]', json: { a: { b: [1, 2, 3] } } });`,
  jsonwebtoken: `import jwt from 'jsonwebtoken';
    const token = jwt.sign({ a: 1, iat: 5 }, 'a secret');
    const answer = [token, jwt.verify(token, 'a secret')];`,
  jszip: `import JSZip from 'jszip';
    const bytes = await new JSZip().file('a.txt', 'é'.repeat(99)).generateAsync({ type: 'nodebuffer', compression: 'DEFLATE' });
    const answer = await (await JSZip.loadAsync(bytes)).file('a.txt').async('string');`,
  'libphonenumber-js': `import { parsePhoneNumber } from 'libphonenumber-js/max';
    const answer = ((number) => [number.formatInternational(), number.getType()])(parsePhoneNumber('020 7946 0000', 'GB'));`,
  luxon: `import { DateTime } from 'luxon';
    const answer = DateTime.fromISO('2027-03-27T12:00', { zone: 'Europe/Berlin' }).plus({ days: 1 }).setLocale('de').toFormat('cccc d MMMM ZZ');`,
  'markdown-it': `import markdownIt from 'markdown-it';
    const answer = markdownIt({ linkify: true }).render('# a\\n*b* example.com &copy;');`,
  mathjs: `import { evaluate } from 'mathjs';
    const answer = ['det([1, 2; 3, 4])', '5 cm to inch', 'derivative("x^3", "x")'].map((text) => String(evaluate(text)));`,
  moment: `const moment = require('moment');
    const answer = moment('2027-02-03').locale('fr').format('LLLL');`,
  nanoid: `import { nanoid } from 'nanoid';
    const answer = new Set(Array.from({ length: 500 }, () => nanoid(12))).size;`,
  papaparse: `import Papa from 'papaparse';
    const answer = Papa.parse('a;b\\n1;"x\\ny"', { header: true, dynamicTyping: true }).data;`,
  qs: `import qs from 'qs';
    const answer = [qs.parse('a[b][]=1&c=%C3%A9'), qs.stringify({ a: [1, 2] })];`,
  ramda: `import * as R from 'ramda';
    const answer = R.pipe(R.groupBy(R.prop('k')), R.map(R.pluck('v')))([{ k: 'a', v: 1 }, { k: 'a', v: 2 }]);`,
  remark: `import { remark } from 'remark';
    const answer = String(await remark().process('Title\\n=====\\n+ a &amp; _b_'));`,
  semver: `import satisfies from 'semver/functions/satisfies.js';
    const answer = [satisfies('1.2.3', '^1.1'), require('semver').inc('1.2.3', 'minor')];`,
  slugify: `import slugify from 'slugify';
    const answer = slugify('Größe & Ünïcode ♥', { lower: true });`,
  uuid: `import { v4, v5, validate } from 'uuid';
    const answer = [v5('example.com', v5.DNS), validate(v4())];`,
  validator: `import validator from 'validator';
    const answer = [validator.isIBAN('DE89370400440532013000'), validator.normalizeEmail('A.b+c@GMail.com')];`,
  xml2js: `import { parseStringPromise } from 'xml2js';
    const answer = await parseStringPromise('<a x="1"><b>2</b></a>');`,
};

const test = base.extend({
  run: [
    async ({ shared }, use) => {
      const registry = await serveNpm(installedPackages(import.meta.dirname));
      await shared.api('setRegistries', { npm: registry.origin });
      await use((tool, values = {}, options = {}) => shared.api('run', tool, values, options));
      registry.close();
    },
    { scope: 'worker' },
  ],
});

async function answerOfNode(code) {
  const start =
    "import { createRequire } from 'node:module'; const require = createRequire(`${process.cwd()}/`);";
  const script = `${start}\n${code}\nconsole.log(JSON.stringify(answer))`;
  const options = { cwd: import.meta.dirname, env: { TZ: 'UTC', LC_ALL: 'en_US.UTF-8' } };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--input-type=module', '-e', script],
    options,
  );
  return JSON.parse(stdout);
}

for (const [name, code] of Object.entries(USES)) {
  test(`${name} gives Node's answer`, async ({ run }) => {
    const { output, error, warnings } = await run(js(`${code}\nreturn JSON.stringify(answer)`));
    expect({ error, warnings }).toEqual({ warnings: [] });
    expect(JSON.parse(output)).toEqual(await answerOfNode(code));
  });
}

test('mathjs draws other random numbers in each run, and the same for a seed', async ({ run }) => {
  const tool = js("import { evaluate } from 'mathjs'; return evaluate('random()')");
  const draw = async (options) => (await run(tool, {}, options)).output;
  expect(await draw()).not.toBe(await draw());
  expect(await draw({ seed: 1 })).toBe(await draw({ seed: 1 }));
});

test('a database driver says that it needs sockets', async ({ run }) => {
  const { error } = await run(js("import pg from 'pg'; await new pg.Client({ host: 'db.test' }).connect()"));
  expect(error).toMatchObject({
    kind: 'unavailable',
    message: expect.stringMatching(/pg needs .*"net".*no sockets/),
  });
});
