// The modules of Node that packages import.
import { contract } from '../../support/contract.ts';
import { test } from '../../support/fixtures.ts';
import { expectLikeNode } from '../../support/node-answers.ts';

const SUBJECTS = {
  stream: String.raw`
(async (Stream) => [new Stream.Readable() instanceof require('events'), new Stream.PassThrough() instanceof Stream, Stream.Stream === Stream, await new Stream.PassThrough().end('a').map(Buffer.isBuffer).toArray()])(require('stream'))
(async ({ Readable, Transform, Writable }, seen) => { await require('stream/promises').pipeline(Readable.from(['a', 'é']), new Transform({ transform: (piece, _, done) => done(null, hex(piece)) }), new Writable({ write: (piece, _, done) => done(void seen.push(String(piece))) }));
  return [seen, await tried(() => require('util').promisify(require('stream').pipeline)(new Readable({ read() { this.destroy(new RangeError()) } }), new Writable()))] })(require('node:stream'), [])
(({ Readable }) => { function Old() { Readable.call(this, { encoding: 'utf8' }) } require('util').inherits(Old, Readable); Old.prototype._read = function () { this.push(Uint8Array.of(0xc3)); this.push(Uint8Array.of(0xa9)); this.push(null) }; return Promise.all([Old.super_ === Readable, new Old().toArray()]) })(require('stream'))
each(['text', 'json', 'buffer'], (name) => require('stream/consumers')[name](require('stream').Readable.from(['[1,', Buffer.from('2]')])))
(async ({ Readable, Writable, PassThrough }, seen) => { const through = new PassThrough(); void new Blob(['b']).stream().pipeTo(Writable.toWeb(through)); await require('stream/promises').pipeline(through, Writable.fromWeb(new WritableStream({ write: (piece) => void seen.push(hex(piece)) })));
  return [seen, await Readable.fromWeb(new Blob(['a']).stream()).toArray(), await new Response(Readable.toWeb(Readable.from([Buffer.from('c')]))).text(), require('stream/web').ReadableStream === ReadableStream] })(require('stream'), [])
each(['utf8', 'utf16le', 'base64', 'hex', 'latin1', 'nothing'], (encoding) => { const decoder = new (require('string_decoder').StringDecoder)(encoding); return [...Buffer.from('a😀é!')].map((byte) => decoder.write(Uint8Array.of(byte))).join('') + decoder.end() }).then((all) => all.map((one) => one.threw ? 'threw' : one))`,

  zlib: String.raw`
each([['gzip', 'gunzip'], ['deflate', 'inflate'], ['deflateRaw', 'inflateRaw'], ['gzip', 'unzip'], ['deflate', 'unzip'], ['gzip', 'inflate']], async ([there, back]) => { const zlib = require('zlib'), data = Buffer.concat([crypto.getRandomValues(new Uint8Array(65536)), Buffer.alloc(6e5)]);
  return [hex(zlib[there + 'Sync']('é')).slice(20), hex(zlib[back + 'Sync'](zlib[there + 'Sync'](data))) === hex(data), await require('util').promisify(zlib[back])(zlib[there + 'Sync'](''))] })
(({ gzipSync, gunzipSync }, one) => each([[[one, gzipSync('b')]], [[one, Buffer.alloc(3)]], [[one, Buffer.from('junk')]], [[one.subarray(0, -3)]], [[one.subarray(0, -3)], { finishFlush: 2 }], [[]], [[one], { maxOutputLength: 2 }], [[one], { level: 12 }]], ([pieces, options]) => String(gunzipSync(Buffer.concat(pieces), options))))(require('zlib'), Buffer.from('H4sIAAAAAAAAA0tMSgYAwkEkNQMAAAA=', 'base64'))
(({ deflateSync, inflateSync, crc32, constants }, dictionary) => each([() => inflateSync(deflateSync('words', { dictionary }), { dictionary }), () => inflateSync(deflateSync('words', { dictionary })), () => inflateSync(1), () => deflateSync('abc', { level: 0 }), () => crc32('b', crc32('a')), () => constants.Z_BEST_COMPRESSION], (work) => work()))(require('zlib'), Buffer.from('some words'))
(async (zlib, { Readable }, { text }) => { const gzip = zlib.createGzip(); gzip.write('a'); await new Promise((done) => gzip.flush(done)); const early = gzip.read(); gzip.end('b'); const bytes = [...early, ...Buffer.concat(await gzip.toArray())];
  return [gzip instanceof zlib.Gzip, gzip.bytesWritten, String(zlib.gunzipSync(early, { finishFlush: 2 })), await text(Readable.from([...bytes, ...bytes].map((byte) => Buffer.of(byte))).pipe(zlib.createUnzip())), await tried(() => text(zlib.createInflate().end('junk')))] })(require('zlib'), require('stream'), require('stream/consumers'))
each(['gzip', 'deflate', 'deflate-raw', 'zip'], (format) => new Response(new Blob(['é']).stream().pipeThrough(new CompressionStream(format)).pipeThrough(new DecompressionStream(format))).text())`,

  'util, assert and url': String.raw`
((types, values) => Object.keys(types).filter((name) => !/Proxy|WebAssembly|Float16|EventTarget/.test(name)).sort().map((name) => [name, values.flatMap((value, at) => types[name](value) ? [at] : []).join()]))(require('util/types'),
  [null, 1, {}, { then() {}, catch() {} }, new Date(), /a/, new TypeError(), new Map(), new Set().keys(), new WeakSet(), Promise.resolve(), async () => {}, function* () {}, async function* () {}, (function* () {})(), Buffer.alloc(1), new Float64Array(), new DataView(new ArrayBuffer(1)), new ArrayBuffer(1), Object(1n), Object('')])
(async (util) => [util.types === require('util/types'), util.stripVTControlCharacters('\x1b[1ma\x1b[0m'), util.formatWithOptions({ colors: true }, 1), util.debuglog('a').enabled, util.deprecate((a) => a, '')(1), await each([async () => 1, () => Promise.reject(null)], (work) => util.promisify(util.callbackify(work))())])(require('util'))
((assert) => each([() => assert.throws(() => null.a, TypeError), () => assert.throws(() => {}), () => assert.throws(() => { throw new Error('a') }, { message: 'b' }), () => assert.rejects(async () => { throw new Error('a') }, /a/), () => assert.ifError(1), () => assert.match('a', /b/), () => assert.deepStrictEqual([new URL('a:b')], [new URL('a:c')])], (work) => work()))(require('assert'))
(() => { try { require('assert').strictEqual(1, 2) } catch (error) { return [error.message, error.actual, error instanceof require('assert').AssertionError, error instanceof Error] } })()
each(['https://u:p@Bücher.test:8/a b?q=1&q=2#h', '/a?b', '//a/b', 'mailto:a@b.test', 1], (text) => { const { parse, format, resolve } = require('url'); return [parse(text, true), format(parse(text)), resolve(text, '../c')] })
((url) => each([() => url.format({ host: 'a.test', query: { a: [1, 'é'] } }), () => url.format(new URL('https://u:p@a.test/?q#h'), { auth: false, fragment: false }), () => url.format(new URL('https://u:p@a.test/?q#h')), () => url.pathToFileURL('/a b/#%'), () => url.fileURLToPath('file:///a%20b'), () => url.fileURLToPath('https://a.test'), () => url.domainToASCII('Bücher.test'), () => url.domainToUnicode('xn--bcher-kva.test'), () => url.URL === URL], (work) => work()))(require('url'))`,

  'the system': String.raw`
((os, module) => [os.EOL, os.endianness(), os.platform() === process.platform, os.constants.signals.SIGTERM, require('constants').O_RDWR, require('tty').isatty(process.stdout.fd), Boolean(process.stdout.isTTY), ['node:fs', 'http', 'zod'].map(module.isBuiltin), module.builtinModules.includes('path'), require('path/posix').sep, require('console') === console, require('punycode').toASCII('é.test')])(require('os'), require('module'))
((seen, note = (value) => seen.push(value)) => [process.once('a', note).on('b', note).off('b', note).emit('a', 1), process.emit('a', 2), process.emit('b', 3), seen, process instanceof require('events'), process.version === 'v' + process.versions.node, process.browser])([])
(function outer() { const target = {}; (function inner() { Error.captureStackTrace(target, inner) })(); return [/outer/.test(target.stack), /inner/.test(target.stack), Object.keys(target)] })()`,

  'keys and ciphers': String.raw`
(async ({ KeyObject, createSecretKey, createHmac, createPrivateKey }) => { const key = createSecretKey('é', 'utf8'); return [key instanceof KeyObject, key.type, key.symmetricKeySize, key.export(), key.export({ format: 'jwk' }), createHmac('sha256', key).update('a').digest('hex'), (await tried(() => createPrivateKey('secret'))).threw] })(require('crypto'))
each([['aes-128-cbc', 16, 16], ['aes-256-ctr', 32, 16], ['aes-192-gcm', 24, 12], ['aes-256-gcm', 32, 16], ['aes-256-cbc', 16, 16], ['aes-128-ctr', 16, 3]], ([name, keyLength, ivLength]) => { const { createCipheriv, createDecipheriv } = require('crypto'), values = [name, Buffer.alloc(keyLength, 7), Buffer.alloc(ivLength, 255)], there = createCipheriv(...values), back = createDecipheriv(...values), isGcm = name.endsWith('gcm');
  if (isGcm) for (const one of [there, back]) one.setAAD(Buffer.from('aad')); const pieces = ['a', 'é'.repeat(20), '', 'x'.repeat(7)].map((text) => there.update(text, 'utf8', 'base64')).concat(there.final('base64')); if (isGcm) back.setAuthTag(there.getAuthTag());
  return [pieces, isGcm && there.getAuthTag(), pieces.map((piece) => back.update(piece, 'base64', 'utf8')).concat(back.final('utf8'))] })
each([['aes-128-cbc', 16], ['aes-128-cbc', 5], ['aes-128-gcm', 5], ['aes-128-gcm', 5, 16], ['aes-128-gcm', 5, 3]], ([name, length, tagLength]) => { const back = require('crypto').createDecipheriv(name, Buffer.alloc(16), Buffer.alloc(16)); if (tagLength) back.setAuthTag(Buffer.alloc(tagLength)); return [back.update(Buffer.alloc(length)), back.final()] })`,
};

for (const [subject, expressions] of Object.entries(SUBJECTS))
  test(`${subject}: a tool gets Node's answers`, ({ run }) => expectLikeNode(run, expressions));

contract({
  'what a zlib bomb unpacks to counts against the memory limit': {
    js: 'const { gzipSync, gunzipSync } = require("zlib");\nreturn gunzipSync(Buffer.concat(Array(4000).fill(gzipSync(Buffer.alloc(1e6))))).length',
    tool: { limits: { memoryMb: 48 } },
    fails: { kind: 'memory' },
  },
  'only so many zlib streams are open at once': {
    js: 'const zlib = require("zlib");\nfor (let count = 0; count < 200; count++) zlib.createInflate().on("error", () => {}).write("x");\nzlib.gzipSync("a")',
    fails: { kind: 'exception', message: /At most 128 zlib streams/ },
  },
  'Brotli is refused by name': {
    js: 'require("zlib").brotliCompressSync("a")',
    fails: { kind: 'unavailable', message: /zlib\.brotliCompressSync/ },
  },
  'trying a secret as a private key leaves no warning': {
    js: 'const { createPrivateKey, createSecretKey } = require("crypto");\ntry { createPrivateKey("a") } catch { return createSecretKey(Buffer.from("a")).type }',
    gives: 'secret',
    warns: [],
  },
  'a public key is never taken for a secret': {
    js: 'require("crypto").createSecretKey(Buffer.from("-----BEGIN PUBLIC KEY-----"))',
    fails: { kind: 'unavailable', message: /PEM/ },
  },
  'a failed assertion has the line of its call': {
    js: 'const assert = require("assert");\nassert.equal(1, 2)',
    fails: { kind: 'exception', message: /AssertionError.*1 == 2/, line: 2 },
  },
  'a module reads no clock, random number or variable while it loads, so a snapshot can hold it': {
    js: `const used = [], { env } = process, watch = (owner, name) => { const original = owner[name]; owner[name] = (...values) => (used.push(name), original(...values)) };
      watch(Date, 'now'); watch(Math, 'random'); watch(globalThis, 'setTimeout'); watch(globalThis, 'setImmediate'); watch(process, 'nextTick');
      Object.defineProperty(process, 'env', { get: () => (used.push('env'), env) });
      for (const name of 'assert os querystring stream stream/web string_decoder url util/types zlib'.split(' ')) require(name);
      return used`,
    gives: [],
  },
  'paths start from the project': {
    js: 'return require("path").resolve("a")',
    gives: '/project/a',
  },
});
