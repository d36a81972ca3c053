import { expect, test } from '../../support/fixtures.ts';
import { expectLikeNode, printedByNode } from '../../support/node-answers.ts';
import { js } from '../../support/tools.ts';

const SUBJECTS = {
  'Intl and the locale methods': String.raw`
each([1234567.891, -0, NaN, -Infinity, 10n ** 25n, '1.50', null, undefined], new Intl.NumberFormat().format)
each(['de-DE', 'en-IN', 'ja', ['xx', 'es'], 'xx', undefined, 'not a locale', null], (locale) => (1234567.5).toLocaleString(locale))
each([{ style: 'currency', currency: 'EUR' }, { style: 'currency' }, { notation: 'compact' }, { style: 'percent' },
  { style: 'unit', unit: 'liter', unitDisplay: 'long' }, { maximumFractionDigits: NaN }, { minimumFractionDigits: 2, style: undefined }, null],
  (options) => (12345.678).toLocaleString('en-GB', options))
[Intl.NumberFormat('de').formatToParts(-1234.5), new Intl.NumberFormat().formatRange(3, 5), (5n).toLocaleString('ar-EG')]
each(['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'], (name) => [new Date(1e12)[name](), new Date(NaN)[name]()])
each(['America/New_York', 'Asia/Kolkata', undefined, 'Mars/Base'], (timeZone) => new Date(1e12).toLocaleString('en-US', { timeZone, timeZoneName: 'short' }))
each(['fr', 'de', 'ja', 'sv-SE', 'en-CA'], (locale) => new Intl.DateTimeFormat(locale, { dateStyle: 'full' }).format(1e12))
[new Intl.DateTimeFormat('en-GB', { hour: 'numeric', day: 'numeric' }).formatToParts(new Date(0)), await tried(() => Intl.DateTimeFormat().format(NaN))]
(({ locale, timeZone }) => [locale, timeZone])(Intl.DateTimeFormat().resolvedOptions())
[['b', 'A', 'ä', 'Z', 'a', 'ı', 'i', 'I', '_', '10', '9'].sort((a, b) => a.localeCompare(b)), ['z', 'ä', 'a10', 'a9'].sort(new Intl.Collator('sv', { numeric: true }).compare)]
['a'.localeCompare('Á', undefined, { sensitivity: 'base' }), 'a'.localeCompare(), '2'.localeCompare(10), 'i'.toLocaleUpperCase(), 'i'.toLocaleUpperCase('tr'), 'İI'.toLocaleLowerCase()]
[[1234.5, null, new Date(0), 'a'].toLocaleString('de'), Float64Array.of(1e4).toLocaleString()]
[new Intl.RelativeTimeFormat('en', { numeric: 'auto' }).format(-1, 'day'), new Intl.ListFormat().format(new Set('abc')), new Intl.PluralRules('en', { type: 'ordinal' }).select(22), new Intl.DisplayNames('fr', { type: 'region' }).of('DE')]
[[...new Intl.Segmenter().segment('é👨‍👩‍👧!')], new Intl.Segmenter('en', { granularity: 'word' }).segment('two words').containing(5)]
((locale) => [locale.region, locale.maximize().script, String(locale), (1e4).toLocaleString(locale), locale instanceof Intl.Locale])(new Intl.Locale('de', { region: 'DE' }))
[Intl.getCanonicalLocales('EN-us'), Intl.supportedValuesOf('timeZone').includes('Asia/Tokyo'), Intl.Collator.supportedLocalesOf(['de', 'xx'])]`,

  sorting: String.raw`
((words) => words.map((a) => words.map((b) => a.localeCompare(b) + 1).join('')))([...' -./09aAbZ', ''].flatMap((a, _, all) => all.map((b) => a + b)))
each([(a, b) => a.key - b.key, (a, b) => (a.key > b.key ? 1 : -1), (a, b) => (a.key < b.key ? 1 : -1), (a, b) => (a.key < b.key ? -1 : 1), (a, b) => a.key > b.key, () => -1, () => NaN], (compare) =>
  [0, 1, 3, 40, 1000].map((length) => Array.from({ length }, (_, id) => ({ id, key: (id * id * 7919) % 31 })).sort(compare).map(({ id }) => id).join()))
[[3, undefined, 1, , 2].sort((a, b) => a - b), [10, 9].sort(), [2, 1].toSorted((a, b) => a - b), await tried(() => Object.freeze([2, 1]).sort((a, b) => a - b)), await tried(() => [].sort(1))]`,

  numbers: String.raw`
each([0, 8, 32, 33, 64, 128, -1], (bits) => [0n, -1n, -129n, 2n ** 31n, 2n ** 63n, -(2n ** 70n), 14695981039346656037n * 1099511628211n].map((value) => String(BigInt.asUintN(bits, value))))
[0.5, 1.005, 2.5, -1.5, 25, 1e21, 1.25e-7].map((value) => [value.toFixed(0), value.toFixed(2), value.toPrecision(1), value.toExponential(1), value.toString(16)])`,

  dates: String.raw`
each(['2024-03-07', '2024-03', '2024', '2024-02-30', '2023-02-31T10:00Z', '2024-13-01', '2024-03-07T10:00', '2024-03-07T10:00:00.123456', '2024-03-07T24:00:00Z',
  '2024-03-07T10:00:00+05:30', '2024-03-07T10:00:00+0530', '2024-03-07 10:00', '2024-03-07 10:00:00 -0800', '2024-3-7', '2024/03/07', '3/7/2024', '13/7/2024', '03-07-2024',
  'March 7, 2024', '7 Mar 2024 10:30 PM', 'Thu, 07 Mar 2024 10:00:00 GMT', 'Mar 7 2024 10:00 EST', 'Thu Mar 07 2024 10:00:00 GMT+0100 (Central European Time)',
  'August 2024', '20240307', '1', '12', '99', '', 'tomorrow', 'item 5', ' 2024-03-07 ', '10:30', '+012024-03-07', '2024-03-07Z'], (text) => [text, new Date(text), Date.parse(text)])
[String(new Date(0)), new Date(0).toTimeString(), String(new Date(NaN)), new Date(2024, 0, 31, 5).toISOString(), new Date(new Date(5)), new Date(null), new Date(undefined)]
[new (class extends Date { get year() { return this.getFullYear() } })('2020-01-01').year, new Date().constructor === Date, Date.name, typeof Date(), Date.UTC(2020)]`,

  URLs: String.raw`
each(['HTTP://User:p@ss@Example.COM:80/a/./b/../c d?q=é "x"#h i', 'https://bücher.test/ü', 'https://[::1]:8443', 'http://0x7f.1/', 'mailto:a@b.test', 'git+ssh://git@host.test/a.git',
  'file:///tmp/a', 'data:text/plain,a b', 'https://a.test/x|y?a|b^#|', 'https://*.a.test/*', 'http://exa mple.test', 'http://a|b.test', 'https://a.test:99999', '/path', 'a.test', '', 'http://',
  'localhost:3000/a', 'https://a.test/%zz%41[]{}\'', ' https://a.test\\b\n', 'blob:https://a.test/1'],
  (text) => ['href', 'origin', 'protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'].map((part) => new URL(text)[part]))
each(['../x', '//b.test', '?q', '#h', ''], (text) => new URL(text, new URL('https://a.test/b/c?d#e')))
each([['port', 443], ['port', 'x'], ['pathname', 'a b?'], ['hostname', 'b.test'], ['hostname', 'b c'], ['host', 'b.test:81'], ['protocol', 'http'], ['search', 'a=1 2'], ['search', ''], ['hash', 'x'],
  ['username', 'é'], ['href', 'nothing'], ['href', 'http://b.test/?z']], ([part, value]) => { const url = new URL('https://a.test:8/?q=1'), params = url.searchParams; url[part] = value; return [url, [...params]] })
((url) => { url.searchParams.append('b', 'x y&'); url.searchParams.set('a', 2); url.hash = 'h'; const first = url.href; url.searchParams.delete('a'); url.searchParams.delete('b'); return [first, url] })(new URL('https://a.test/?a=1&a=%20'))
each(['?a=1&a=2&b', 'a=%zz+%C3%A9&=&&', { a: [1, 2], b: undefined, 'é': '~*\ud800' }, [['a', 1]], [['a']], new Map([[1, 2]]), new URLSearchParams('x=y'), undefined], (given) => { const params = new URLSearchParams(given); return [String(params), [...params], params.size] })
((params) => { params.sort(); params.delete('a', 3); return [String(params), params.getAll('a'), params.get('z'), params.has('a', '2'), [...params.keys()], Object.fromEntries(params), JSON.stringify(params)] })(new URLSearchParams('b=1&a=2&a=3&a=1'))
[URL.canParse('a', 'https://a.test'), URL.canParse('a'), Object.prototype.toString.call(new URL('a:b'))]`,

  'codecs and Buffer': String.raw`
[await each(['', 'a', 'é\0', '😀', 12], btoa), await each(['YQ', ' Y Q==', 'YQ=', '*', 'AP8='], atob)]
each(['a\0é😀', '\ud800', '', undefined], (text) => [...new TextEncoder().encode(text)])
((target) => [new TextEncoder().encodeInto('aé😀', target), [...target]])(new Uint8Array(5))
each([[], ['utf-8', { ignoreBOM: true }], ['utf8', { fatal: true }], ['latin1'], ['utf-16le'], ['nothing']], (values) => new TextDecoder(...values).decode(Uint8Array.of(0xef, 0xbb, 0xbf, 0x61, 0xe9, 0x62)))
((decoder) => [...new TextEncoder().encode('a😀')].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })).concat(decoder.decode()))(new TextDecoder())
[new TextDecoder('shift_jis').decode(Uint8Array.of(0x82, 0xa0).buffer), new TextDecoder().decode(Buffer.from('abcd').subarray(1, 3)), await tried(() => new TextDecoder().decode('text'))]
each(['utf8', 'hex', 'base64', 'base64url', 'latin1', 'ascii', 'utf16le', 'UTF-8', undefined], (encoding) => [Buffer.from([0xef, 0xbb, 0xbf, 0xfb, 0xff, 0, 0xe2, 0x82]).toString(encoding), Buffer.from('abcdef').toString(encoding, 1, 3), Buffer.isEncoding(encoding)])
each([['é😀\ud800'], ['-_8', 'base64url'], ['+/8=', 'base64'], ['YW Jj\nZA', 'base64'], ['Y*Q', 'base64'], ['YWJjZ', 'base64'], ['0aFfzz11', 'hex'], ['abc', 'hex'], ['é€', 'latin1'], ['é', 'ucs2'], [''], [[1, 257]], [Uint16Array.of(1, 2)], [{ type: 'Buffer', data: [1] }]], (values) => hex(Buffer.from(...values)))
[Buffer.concat([Buffer.from('a'), Uint8Array.of(98)]), Buffer.alloc(5, 'ab'), Buffer.byteLength('é😀'), Buffer.byteLength('YQ==', 'base64'), Buffer.from('abc').indexOf('c'), Buffer.from('abc').slice(-2) + '', Buffer.from('a').equals(Buffer.from('a'))]
((buffer) => { buffer.writeUInt32BE(1e9); buffer.writeBigInt64LE(-2n, 4); buffer.write('-_8', 12, 'base64url'); return [hex(buffer), buffer.readInt16LE(1), buffer instanceof Uint8Array, require('node:buffer').Buffer === Buffer] })(Buffer.alloc(16))`,

  structuredClone: String.raw`
((value) => { value.self = value; const copy = structuredClone(value); return [copy.self === copy, copy.map !== value.map, [...copy.map], [...copy.set], String(copy.pattern), copy.date, copy.list, 1 in copy.list, copy.bytes.constructor.name, [...copy.bytes]] })(
  { map: new Map([[1, { a: 1 }]]), set: new Set('ab'), pattern: /a/gi, date: new Date(5), list: [1, , 3], bytes: Int16Array.of(1, 2, 3).subarray(1) })
((copy) => [copy.name, copy.message, copy.cause, copy.extra, copy instanceof RangeError])(structuredClone(Object.assign(new RangeError('far', { cause: [1] }), { extra: 1 })))
each([() => 1, { a: Symbol() }, new WeakMap(), Promise.resolve(), new (class { a = 1; get b() { return 2 } })(), JSON.parse('{"__proto__":{"a":1}}'), new Number(1), null], (value) => structuredClone(value))`,

  crypto: String.raw`
each(['md5', 'sha1', 'sha224', 'SHA256', 'sha-256', 'RSA-SHA256', 'sha384', 'sha512', 'sha512-256', 'sha3-256', 'ripemd160', 'blake2b512', 'nothing'], (name) =>
  [require('crypto').createHash(name).update('é').update('ff', 'hex').update(Uint16Array.of(1)).digest('hex'), require('node:crypto').createHmac(name, 'k'.repeat(200)).update('').digest('base64url')])
((hash) => each([() => hash.copy().update('b').digest('base64'), () => hash.update(1), () => hash.digest(), () => hash.digest()], (work) => work()))(require('crypto').createHash('sha1').update('a'))
(async ({ pbkdf2Sync, scryptSync, hkdfSync, pbkdf2 }) => [pbkdf2Sync('p', 's', 10, 40, 'sha1'), scryptSync('p', 's', 8, { N: 16 }), hkdfSync('sha256', 'k', 's', 'i', 9), await require('util').promisify(pbkdf2)('p', 's', 1, 4, 'md5')].map(hex))(require('crypto'))
(async ({ randomBytes, randomInt, timingSafeEqual }) => [randomBytes(70000).length, randomInt(5, 6), randomInt(1), await tried(() => randomInt(0)), await each(['a', 'b', 'ab'], (text) => timingSafeEqual(Buffer.from('a'), Buffer.from(text)))])(await import('node:crypto'))
[/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()), await each([new BigInt64Array(2), new Float32Array(1), new Uint8Array(65537)], (array) => crypto.getRandomValues(array).length)]
each(['SHA-1', 'sha-256', { name: 'SHA-512' }, 'MD5'], async (name) => hex(await crypto.subtle.digest(name, Buffer.from('abc'))))
(async ({ subtle }, data) => { const key = await subtle.importKey('raw', data, { name: 'HMAC', hash: 'SHA-256' }, true, ['sign', 'verify']), mac = await subtle.sign('HMAC', key, data);
  return [hex(mac), key.algorithm, await subtle.verify('HMAC', key, mac, data), await subtle.verify('HMAC', key, data, data), hex(await subtle.exportKey('raw', key))] })(crypto, Buffer.from('key'))
each(['PBKDF2', 'HKDF'], async (name) => { const salt = Buffer.from('s'), key = await crypto.subtle.importKey('raw', salt, name, false, ['deriveBits']); return hex(await crypto.subtle.deriveBits({ name, hash: 'SHA-1', salt, info: salt, iterations: 3 }, key, 64)) })`,

  'timers and events': String.raw`
new Promise((done) => { const seen = []; setTimeout(() => { setImmediate(() => done(seen)); Promise.resolve().then(() => seen.push('job')); process.nextTick((word) => seen.push(word), 'tick') }) })
(async (seen) => { await 0; process.nextTick(() => seen.push('tick')); queueMicrotask(() => seen.push('job')); clearTimeout(+setTimeout(() => seen.push('cleared'))); clearImmediate(setImmediate(() => seen.push('cleared'))); await sleep(2); return seen })([])
new Promise((done) => { let count = 0; const timer = setInterval((step) => { if ((count += step) === 6) clearInterval(timer), done([count, timer.unref().hasRef()]) }, 1, 2) })
[await require('timers/promises').setTimeout(1, 'a'), await require('util').promisify(setTimeout)(1, 'b'), await tried(() => require('timers/promises').setTimeout(1e4, 1, { signal: AbortSignal.abort() }))]
(async (before) => { await sleep(5); performance.mark('a', { startTime: 2 }); performance.mark('b', { startTime: 5 }); return [performance.now() > before, performance.measure('m', 'a', 'b').duration, typeof process.hrtime.bigint()] })(performance.now())
((controller, seen) => { const { signal } = controller, either = AbortSignal.any([signal]); signal.onabort = (event) => seen.push(event.type); signal.addEventListener('abort', () => seen.push(signal.aborted)); controller.abort(); controller.abort('again');
  return [seen, signal.reason.name, signal.reason.message, signal.reason.code, signal.reason instanceof Error, either.reason === signal.reason] })(new AbortController(), [])
(async (signal) => { await sleep(20); return tried(() => signal.throwIfAborted()) })(AbortSignal.timeout(1))
((target, seen) => { target.addEventListener('a', (event) => (seen.push(event.detail), event.preventDefault()), { once: true }); return [1, 2].map((detail) => target.dispatchEvent(new CustomEvent('a', { detail, cancelable: true }))).concat(seen) })(new EventTarget(), [])`,

  "Node's small modules": String.raw`
(({ parse, stringify }) => [parse('a=1&a=2&b&c=x+y%zz%C3%A9=&&'), parse('a:1;b:2', ';', ':'), stringify({ a: [1, 'é '], b: null, c: {}, d: [], e: true, f: "'*" })])(require('querystring'))
((path) => [path.join('a', '../b', 'c.txt'), path.parse('/a/b.tar.gz'), path.relative('/a/b', '/a/c'), path.posix.extname('.x')])(require('path'))
((emitter, seen) => { emitter.once('a', (value) => seen.push(value)); return [emitter.emit('a', 1), emitter.emit('a', 2), seen] })(new (require('events').EventEmitter)(), [])
(({ format, inspect }) => [format('%s %d %j', 'a', 1.5, { b: 1 }, [2]), inspect({ a: { b: { c: { d: 1 } } } }), inspect(Buffer.from('a')), inspect(new Date(0))])(require('util'))
each([[{ a: [1] }, { a: [1] }], [{ a: 1 }, { a: '1' }], [[NaN], [NaN]], [new Set([{}, 1]), new Set([1, {}])], [new Map([[1, 2]]), new Map([[1, 3]])], [new Date(1), new Date(2)], [{}, Object.create(null)], [[], {}], [{ a: undefined }, {}]],
  (pair) => each(['equal', 'deepEqual', 'deepStrictEqual', 'notDeepStrictEqual'], (name) => require('assert')[name](...pair)))
[await tried(() => require('assert')(0)), await tried(() => require('assert/strict').equal(1, '1'))]`,
};

for (const [subject, expressions] of Object.entries(SUBJECTS))
  test(`${subject}: a tool gets Node's answers`, ({ run }) => expectLikeNode(run, expressions));

test('the console prints what Node prints', async ({ run }) => {
  const source = `
    console.table([{ name: 'é東', list: [1, 2, 3, 4] }, { deep: { a: 1, b: 2, c: 3 }, 1: null }, 3]);
    console.table({ row: { a: 1, b: 2 } }, ['b']);
    console.table(new Map([['k', { v: 1 }]]));
    console.table('text');
    console.dir({ a: { b: { c: 1 } } }, { depth: 0 });
    console.log(new URL('https://a.test/?q=1'), new URLSearchParams('a=1'), Buffer.from('hi'), new Date(0));
    console.log(new Blob(['a']), new AbortController());
    console.group('%s!', 'group'); console.count(); console.groupEnd(); console.clear()`;
  const { logs } = await run(js(source));
  expect(logs.map(({ message }) => `${message}\n`).join('')).toBe(await printedByNode(source));
});
