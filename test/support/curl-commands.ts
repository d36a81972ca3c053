// Commands, and the request that each makes. The unit tests hold the imported tools to it, and `.ci/curl` the real curl.
import { partsIn } from '../unit/imported.ts';

export const FILE_CONTENT = 'one & two\n';
const BYTES = btoa(FILE_CONTENT);
const ADDED_BY_CURL = ['host', 'user-agent', 'content-length', 'expect', 'transfer-encoding'];

/** What a server makes of a request. */
export function understood({ method, url, headers, body }) {
  const { pathname, searchParams } = new URL(url, 'http://a.test');
  const type = headers['content-type'] ?? '';
  const own = Object.entries({ ...headers, 'content-type': type.replace(/; boundary=.*/, '') }).filter(
    ([name, value]) => !ADDED_BY_CURL.includes(name) && value !== '*/*',
  );
  let content = body;
  if (type.startsWith('multipart/')) content = partsIn(body, type);
  else if (type.includes('urlencoded')) content = fieldsIn(new URLSearchParams(body));
  // The digits of numbers count, and the blanks between values do not.
  else if (type === 'application/json') content = body.replace(/("(?:[^"\\]|\\.)*")|\s/g, '$1');
  return { method, pathname, query: fieldsIn(searchParams), headers: Object.fromEntries(own), content };
}

function fieldsIn(parameters) {
  return Array.from(parameters, ([name, value]) => `${name}: ${value}`);
}

function request({ method = 'POST', pathname = '/x', query = [], type = '', headers = {}, content = '' }) {
  return { method, pathname, query, headers: { ...headers, 'content-type': type }, content };
}

const get = (...query) => request({ method: 'GET', query });
const post = (type, content) => request({ type, content });
const form = (...fields) => post('application/x-www-form-urlencoded', fields);
const multipart = (...parts) => post('multipart/form-data', parts);
const part = (name, content, type, fileName) => ({ name, content, type, fileName });
const json = (content) =>
  request({ type: 'application/json', headers: { accept: 'application/json' }, content });

/** The words after `curl`, the request, and the arguments that stand for the command's files. */
export const COMMANDS = [
  [
    `'URL/x?limit=10&price=1.10&zip=01067&on=true&q=a+b%26c&tag=1&tag=2&e='`,
    get('limit: 10', 'price: 1.10', 'zip: 01067', 'on: true', 'q: a b&c', 'tag: 1', 'tag: 2', 'e: '),
  ],
  [`'URL/x?a[][id]=1&a[][n]=2&a[][id]=3' -g`, get('a[][id]: 1', 'a[][n]: 2', 'a[][id]: 3')],
  [`URL/x -G -d a=1 --data-urlencode 'q=ä & ö'`, get('a: 1', 'q: ä & ö')],
  [`URL/x -d a=1 -d 'b=x y' --data-urlencode '=c d'`, form('a: 1', 'b: x y', 'c d: ')],
  [
    `URL/x -X DELETE -H 'X-Empty;' -H 'X-None:' -H 'X-A: 1' -r 0-9`,
    request({ method: 'DELETE', headers: { 'x-empty': '', 'x-a': '1', range: 'bytes=0-9' } }),
  ],
  // A server in Node reads each byte of a header as one character.
  [
    `URL/x -H 'X-City: Łódź'`,
    request({ method: 'GET', headers: { 'x-city': Buffer.from('Łódź').toString('latin1') } }),
  ],
  [`URL/x -H 'Content-Type:' -d plain`, post('', 'plain')],
  [`URL/x -d ''`, form()],
  [
    `URL/x --json '{"id": 7300000000000000123, "ids": [7300000000000000125], "text": "7300000000000000127"}'`,
    json('{"id":7300000000000000123,"ids":[7300000000000000125],"text":"7300000000000000127"}'),
  ],
  [`URL/x --json '{"amount": 1.123456789012345678}'`, json('{"amount":1.123456789012345678}')],
  [`URL/x --json '[7300000000000000123, 1]'`, json('[7300000000000000123,1]')],
  [`URL/x --json '{"items": [{"id": 1}, {"id": "2"}]}'`, json('{"items":[{"id":1},{"id":"2"}]}')],
  [`URL/x --json '["12", 7300000000000000123]'`, json('["12",7300000000000000123]')],
  [`URL/x --json @- <<'EOF'\n{"a": 1}\nEOF`, json('{"a":1}')],
  [
    `URL/x -H 'Content-Type: application/json' -d @- <<EOF\n{"a": "\\"b\\""}\nEOF`,
    post('application/json', '{"a":"\\"b\\""}'),
  ],
  [
    `URL/x -H 'Content-Type: application/x-ndjson' --data-binary @- <<'EOF'\n{"a": 1}\nEOF`,
    post('application/x-ndjson', '{"a": 1}\n'),
  ],
  [`URL/x -d @- <<'EOF'\na=1\n&b=2\nEOF`, form('a: 1', 'b: 2')],
  [`URL/x --data-urlencode q@- <<< 'a&b'`, form('q: a&b\n')],
  [`URL/x -T - <<< text`, request({ method: 'PUT', content: 'text\n' })],
  [`URL/x --data-urlencode q@a.txt`, form(`q: ${FILE_CONTENT}`), { q: FILE_CONTENT }],
  [
    `URL/files/ -T a.bin`,
    request({ method: 'PUT', pathname: '/files/a.bin', content: FILE_CONTENT }),
    { body: BYTES },
  ],
  [
    `URL/x -H 'Content-Type: image/png' --data-binary @a.png`,
    post('image/png', FILE_CONTENT),
    { body: BYTES },
  ],
  [
    `URL/x -F 'meta={"a": 1};type=application/json' -F 'note=hi;type=text/plain;charset=utf-8'`,
    multipart(part('meta', '{"a": 1}', 'application/json'), part('note', 'hi', 'text/plain;charset=utf-8')),
  ],
  [
    `URL/x -F 'a= x;y' -F 'b="x;y"' --form-string 'c=@x;type=y' -F $'d=one\\ntwo' -F e=`,
    multipart(part('a', 'x'), part('b', 'x;y'), part('c', '@x;type=y'), part('d', 'one\ntwo'), part('e', '')),
  ],
  [
    `URL/x -F 'a=text;filename=a.txt' -F 'b=text;type=text/csv;filename="b;c.csv"'`,
    multipart(part('a', 'text', 'text/plain', 'a.txt'), part('b', 'text', 'text/csv', 'b;c.csv')),
  ],
  [`URL/x -F 'a=<a.txt;type=text/csv'`, multipart(part('a', FILE_CONTENT, 'text/csv')), { a: FILE_CONTENT }],
  [
    `URL/x -F a=@a.png -F b=@a.bin -F 'c=@a.bin;filename=c.pdf;type=x/y'`,
    multipart(
      part('a', FILE_CONTENT, 'image/png', 'a.png'),
      part('b', FILE_CONTENT, 'application/octet-stream', 'a.bin'),
      part('c', FILE_CONTENT, 'x/y', 'c.pdf'),
    ),
    { a: BYTES, b: BYTES, c: BYTES },
  ],
  [`URL/x -F map=x -F 0=y -F map=z`, multipart(part('map', 'x'), part('0', 'y'), part('map', 'z'))],
  [
    `URL/x -H 'Content-Type: multipart/related' -F 'a=1;type=text/plain'`,
    post('multipart/related', [part('a', '1', 'text/plain')]),
  ],
].map(([words, expected, values = {}]) => ({ words, expected, values }));
