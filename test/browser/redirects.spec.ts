import { test } from '../support/bridge.ts';
import { expect } from '../support/fixtures.ts';
import { printedByNode } from '../support/node-answers.ts';
import { runAndReplay, serveRedirectingApi } from '../support/redirecting-api.ts';
import { js, py } from '../support/tools.ts';

const comparisonOn = ({ origin }) => `
const axios = require('axios').create({ baseURL: '${origin}', proxy: false });
const namesOf = (cookies = []) => cookies.map((cookie) => cookie.split('=')[0]);
const fetched = (path, options) => fetch('${origin}' + path, options).then(
  async (reply) => [reply.status, reply.url, reply.redirected, reply.headers.get('location'), namesOf(reply.headers.getSetCookie()), await reply.text()],
  (error) => [error.name, error.cause?.message],
);
const ofAxios = ({ status, headers, data }) => [status, headers.location, namesOf(headers['set-cookie']), data];
const got = (path, options) => axios.get(path, options).then(ofAxios, ({ code, response }) => [code, response && ofAxios(response)]);
return [
  await fetched('/login'),
  await fetched('/login', { redirect: 'manual' }),
  await fetched('/login', { redirect: 'error' }),
  await fetched('/login', { redirect: 'never' }),
  await fetched('/to?status=307&url=/kept', { method: 'POST', body: 'a' }),
  await fetched('/loop'),
  await got('/login'),
  await got('/login', { maxRedirects: 0 }),
  await got('/login', { maxRedirects: 0, validateStatus: null }),
  await got('/to?url=/login', { maxRedirects: 1 }),
];`;

test('through the bridge, fetch and axios do with a redirect what they do in Node, also in a replay', async ({
  command,
  openServed,
}) => {
  const [api] = await Promise.all([serveRedirectingApi(), command.serve()]);
  const source = comparisonOn(api);
  const real = await printedByNode(
    `(async () => {${source}})().then((all) => console.log(JSON.stringify(all)))`,
  );
  for (const { error, output } of await runAndReplay(await openServed(), js(source), [api.host]))
    expect(error ?? JSON.parse(JSON.stringify(output))).toEqual(JSON.parse(real));
  api.close();
});

test('from the page, code that asks not to follow a redirect gets an error', async ({ run, api }) => {
  const url = `${api.origin}/moved`;
  const handler = `import urllib.request
class Stay(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_): pass
return urllib.request.build_opener(Stay).open("${url}").status`;
  for (const tool of [
    js(`await fetch('${url}', { redirect: 'manual' })`),
    js(`await require('axios').get('${url}', { maxRedirects: 0 })`),
    js(`await require('node-fetch')('${url}', { follow: 0 })`),
    py(handler),
  ]) {
    const { error } = await run(tool, {}, { grant: [api.host], followRedirects: [api.host] });
    expect(error?.message).toContain('a web page cannot read');
  }
  expect(api.hits.map((hit) => hit.url)).not.toContain('/after-move');
});
