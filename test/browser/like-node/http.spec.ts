import { expect, test } from '../../support/fixtures.ts';
import { expectLikeNode } from '../../support/node-answers.ts';
import { js } from '../../support/tools.ts';

test('Headers, Request, Response, Blob and FormData are as in Node', ({ run }) =>
  expectLikeNode(
    run,
    String.raw`
((headers) => { headers.append('B', 2); headers.append('set-cookie', 'a'); headers.append('set-cookie', 'b'); headers.delete('c'); return [[...headers], headers.get('b'), headers.get('z'), headers.getSetCookie()] })(new Headers({ b: ' 1 ', A: undefined, c: 3 }))
each([{ 'a b': 1 }, { a: 'x\ny' }, { a: '€' }, [['a']], new Map([['a', 1]])], (given) => [...new Headers(given)])
each(['é', {}, null, Uint8Array.of(97), new URLSearchParams('a=b c'), new Blob(['b'], { type: 'Text/X' }), '\ufeffa'], async (body) => { const reply = new Response(body); return [[...reply.headers], await reply.text(), reply.bodyUsed] })
(async (reply) => { const copy = reply.clone(); return [await reply.json(), await tried(() => reply.text()), await tried(() => reply.clone()), (await copy.blob()).type, copy.status, copy.ok] })(Response.json({ a: 1 }, { status: 404 }))
each([['a', { status: 204 }], [null, { status: 99 }], ['<html>'], ['']], (values) => new Response(...values).json())
each([['/a'], ['https://u:p@a.test'], ['https://a.test', { body: 'a' }], ['https://a.test#h', { method: 'post', body: 'a', redirect: 'manual' }]], async (values) => { const request = new Request(new Request(...values)); return [request.url, request.method, request.redirect, request.signal.aborted, await request.text()] })
(async (file) => [file.size, file.name, await file.slice(-3).text(), hex(await file.arrayBuffer()), file instanceof Blob, JSON.stringify(file)])(new File(['é', Uint8Array.of(97), new Blob(['bc'])], 'a.txt'))
(async (form) => { form.append('a"é', 'x\ny'); form.append('n', 1); form.set('n', 2); form.append('f', new Blob([Uint8Array.of(0, 255)]), 'é.bin'); return each([...await new Response(form).formData()], async ([name, value]) => [name, value.name ? [value.name, value.type, hex(await value.arrayBuffer())] : value]) })(new FormData())
(async (reply, pieces) => { for await (const piece of reply.body.pipeThrough(new TextDecoderStream())) pieces.push(piece); return [pieces.join(''), reply.bodyUsed] })(new Response('é😀'), [])
each(['data:text/plain;base64,w6k=', 'data:,a%20b'], async (url) => { const reply = await fetch(url); return [reply.headers.get('content-type'), await reply.text()] })`,
  ));

test('fetch and axios send and receive what they do in Node', ({ run, api }) =>
  expectLikeNode(
    run,
    String.raw`
each(['é', JSON.stringify({ a: 1 }), new URLSearchParams({ a: 'b c' }), Buffer.from('00ff80', 'hex').subarray(1), new Blob(['a'], { type: 'a/b' }), ''], async (body) => {
  const sent = await (await fetch('API/a b?q=é#h', { method: 'PUT', body, headers: [['X-Key', 1]] })).json(); return [sent.method, sent.url, sent.hex, sent.headers['content-type'], sent.headers['x-key']] })
(async (body) => { body.append('f', new Blob(['é']), 'a.txt'); const sent = await (await fetch(new Request('API', { method: 'POST', body }))).json(); return (await new Response(sent.body, { headers: sent.headers }).formData()).get('f').text() })(new FormData())
each(['/status/404', '/status/204', '/gzip'], async (path) => { const reply = await fetch(new URL(path, 'API')); return [reply.status, reply.statusText, reply.ok, reply.url, reply.redirected, reply.body === null] })
[hex(await (await fetch('API/bytes')).arrayBuffer()), await (await fetch('API/gzip')).json(), await (await fetch('API', { method: 'HEAD' })).text()]
each([AbortSignal.abort(), AbortSignal.timeout(20)], (signal) => fetch('API/hang', { signal }))
(async (timer) => { const { status } = await fetch('API'); clearInterval(timer); return status })(setInterval(() => { for (const end = Date.now() + 2; Date.now() < end; ); }))
each([{ a: 1 }, 'a=1', new URLSearchParams({ a: 'b c' }), Buffer.from('00ff', 'hex'), undefined], async (body) => {
  const { data, status, headers } = await require('axios').post('/a', body, { baseURL: 'API', params: { q: 'a b', list: [1, 2] }, auth: { username: 'é', password: 'p' } });
  return [status, headers['content-type'], data.url, data.hex, data.headers['content-type'], data.headers.accept, data.headers.authorization] })
(async (body) => { body.append('a', 'é'); const { data } = await require('axios').post('API', body); return [...await new Response(data.body, { headers: data.headers }).formData()] })(new FormData())
(async (axios) => { axios.interceptors.response.use(({ data }) => data); return [(await axios.get('/bytes', { responseType: 'arraybuffer' })).toString('base64'), await axios('/gzip', { responseType: 'text' })] })((await import('axios')).default.create({ baseURL: 'API' }))
each([['/status/404'], ['/status/503'], ['/hang', { timeout: 20 }], ['/hang', { signal: AbortSignal.timeout(20) }]], ([path, options]) =>
  require('axios').get('API' + path, options).catch((error) => [error.name, error.code, error.message, error.response?.status, error.response?.data.url, require('axios').isAxiosError(error)]))`.replaceAll(
      'API',
      api.origin,
    ),
    { grant: [api.host] },
  ));

test('node-fetch has its own additions, and can replace the global', async ({ run, api }) => {
  const source = `import nodeFetch, { Headers } from 'node-fetch';
    globalThis.fetch = require('node-fetch');
    const reply = await fetch('${api.origin}/bytes', { headers: new Headers({ a: 1 }) });
    const late = await nodeFetch('${api.origin}/hang', { timeout: 20 }).catch((error) => [error.name, error.type]);
    return [(await reply.buffer()).readUInt16BE(254), reply.headers.raw()['content-length'], late]`;
  const { output, warnings } = await run(js(source), {}, { grant: [api.host] });
  expect(output).toEqual([0xfeff, ['256'], ['FetchError', 'request-timeout']]);
  expect(warnings).toEqual([]);
});

test('every client tells why a request failed', async ({ run, api }) => {
  for (const client of ['fetch', 'require("node-fetch")', 'require("axios").get']) {
    const { error } = await run(js(`\nawait ${client}('${api.origin}')`));

    expect(error).toMatchObject({
      kind: 'exception',
      message: expect.stringMatching(/not granted/),
      line: 2,
    });
  }
  expect(api.hits).toEqual([]);
});

test('a request that nothing awaits is cut off, with a warning', async ({ run, api }) => {
  const { output, warnings } = await run(
    js(`fetch('${api.origin}/hang'); return 1`),
    {},
    { grant: [api.host] },
  );
  expect(output).toBe(1);
  expect(warnings).toEqual([expect.stringMatching(/\/hang.*await/)]);
});
