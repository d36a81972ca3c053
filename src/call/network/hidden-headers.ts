// A browser shows a page only the response headers that the API exposes, and does not say that it hid any.
import type { Exchange } from './broker.ts';

const ALWAYS_SHOWN = /^(cache-control|content-(language|length|type)|expires|last-modified|pragma)$/;
/** `headers.get("link")`, `headers["link"]` and axios's `response.headers.link`, unless assigned to. */
const NAMED_READ =
  /\bheaders\??\.(?:get|has|get_list|get_all)\(\s*["'`]([\w-]+)["'`]|\bgetheader\(\s*["']([\w-]+)["']|\.headers(?:\[\s*["'`]([\w-]+)["'`]\s*\]|\??\.(\w+)\b(?!\s*[(.]\s*(?:common|get|post)\b|\())(?!\s*=[^=])|["']([\w-]+)["']\s+(?:not\s+)?in\s+\w+\.headers\b/g;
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
  return headersRead(source)
    .filter((name) => !seen.has(name) && !ALWAYS_SHOWN.test(name))
    .map(
      (name) =>
        `The code reads the response header ${name}, and found none. If ${hosts} sent it, the browser hid it (CORS), ` +
        'and this result may be incomplete. An exported server sees every header.',
    );
}

function headersRead(source: string): string[] {
  const named = Array.from(source.matchAll(NAMED_READ), (match) => match.slice(1).join(''));
  const implied = Object.entries(IMPLIED_READS).flatMap(([name, sign]) => (sign.test(source) ? name : []));
  const computed = COMPUTED_READ.test(source)
    ? Array.from(source.matchAll(HEADER_LIKE), ([, name = '']) => name)
    : [];
  return [...new Set([...named, ...implied, ...computed].map((name) => name.toLowerCase()))];
}
