// A browser shows a page only the response headers that the API exposes, and does not say that it hid any.
import type { Exchange } from './broker.ts';

const ALWAYS_SHOWN = /^(cache-control|content-(language|length|type)|expires|last-modified|pragma)$/;
/** The first two come with a refusal, and a 200 has no use for the third. */
const NOT_WITH_200 = /^(retry-after|www-authenticate|location)$/;
/** Only a request has these, so the code reads them from an echo or from its own options. */
const OF_A_REQUEST = /^(accept|authorization|host|origin|referer|user-agent)$/;
const NAMED_READS = [
  /\bheaders\??\.(?:get|has|get_list|get_all)\(\s*["'`]([\w-]+)["'`]/g,
  /\bgetheader\(\s*["']([\w-]+)["']/g,
  /["']([\w-]+)["'] (?:not )?in \w+\.headers\b/g,
  // These two are not assigned to, and the second is neither a method nor axios's defaults.
  /\.headers\[\s*["'`]([\w-]+)["'`]\s*\](?!\s*=[^=])/g,
  /(?<!defaults)\.headers\??\.(?!length\b)(\w+)\b(?!\(|\s*=[^=])/g,
];
/** The `links` of requests and httpx, the cookies of either, and `getSetCookie`. */
const IMPLIED_READS = { link: /\.links\b(?:\[|\.get\()/, 'set-cookie': /\.cookies\b|\bgetSetCookie\(/ };
const COMPUTED_READ = /\bheaders\??\.(?:get|has)\(\s*[\w$]/;
const HEADER_LIKE = /["'`](x-[\w-]+|link|etag|location|retry-after)["'`]/gi;

/** One warning for each header that the code reads and that no response showed, where CORS may have hidden it. */
export function hiddenHeaderWarnings(source: string, exchanges: Exchange[]): string[] {
  const filtered = exchanges.filter(({ response }) => response?.isFiltered);
  if (filtered.length === 0) return [];
  const seen = new Set(
    exchanges
      .flatMap(({ request, response }) => [...request.headers, ...(response?.headers ?? [])])
      .map(([name]) => name.toLowerCase()),
  );
  const hosts = [...new Set(filtered.map(({ request }) => new URL(request.url).host))].join(' and ');
  const isAll200 = filtered.every(({ response }) => response?.status === 200);
  return headersRead(source)
    .filter((name) => !seen.has(name) && !ALWAYS_SHOWN.test(name) && !OF_A_REQUEST.test(name))
    .filter((name) => !(isAll200 && NOT_WITH_200.test(name)))
    .map(
      (name) =>
        `The code reads the response header ${name}, and found none. If ${hosts} sent it, the browser hid it (CORS), ` +
        'and this result may be incomplete. An exported server sees every header.',
    );
}

function headersRead(source: string): string[] {
  const namesFor = (pattern: RegExp): string[] =>
    Array.from(source.matchAll(pattern), ([, name = '']) => name);
  const named = NAMED_READS.flatMap(namesFor);
  const implied = Object.entries(IMPLIED_READS).flatMap(([name, sign]) => (sign.test(source) ? name : []));
  const computed = COMPUTED_READ.test(source) ? namesFor(HEADER_LIKE) : [];
  return [...new Set([...named, ...implied, ...computed].map((name) => name.toLowerCase()))];
}
