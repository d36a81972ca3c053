import { MB } from '../../schema/limits.ts';
import { failure, type Result } from '../../schema/types.ts';
import { MAX_FILE_BYTES } from '../../tool/limits.ts';
import { readUpTo } from '../link/packing.ts';

/** Pages that show a file, each with where the file itself is. */
const RAW_URLS: [page: RegExp, raw: string][] = [
  [
    /^https:\/\/(?:www\.)?github\.com\/([^/]+\/[^/]+)\/(?:blob|raw)\/([^?#]+).*/,
    'https://raw.githubusercontent.com/$1/$2',
  ],
  [
    /^https:\/\/gist\.github\.com\/([^/]+\/[\da-f]+)\/?([?#].*)?$/,
    'https://gist.githubusercontent.com/$1/raw',
  ],
];
const DOWNLOAD = 'download the file and import it.';

/** The address to fetch for one that a person typed or copied. */
export function fileAddress(typed: string): Result<URL, string> {
  const text = typed.trim();
  const url = URL.parse(/^[a-z]+:(?!\d)/i.test(text) ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol) || /%20/.test(url.host))
    return failure('This is not a URL. It should start with https://.');
  if (url.username || url.password) return failure(`A URL with a password in it is not fetched: ${DOWNLOAD}`);
  return {
    ok: true,
    value: new URL(RAW_URLS.reduce((href, [page, raw]) => href.replace(page, raw), url.href)),
  };
}

/** Fetches without cookies, and without saying from which page. The file's name leaves out the query, which may hold a key. */
export async function fetchFile(url: URL, signal?: AbortSignal): Promise<Result<File, string>> {
  const tooLarge = `The file is larger than the limit of ${MAX_FILE_BYTES / MB} MB.`;
  let response: Response;
  try {
    response = await fetch(url, {
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache: 'no-store',
      signal,
    });
  } catch {
    return failure(unreachable(url));
  }
  if (!response.ok) {
    const why = [401, 403, 404].includes(response.status)
      ? ` No cookies are sent, so if it is private, ${DOWNLOAD}`
      : '';
    return failure(`${url.host} answered with status ${response.status}.${why}`);
  }
  if (Number(response.headers.get('content-length')) > MAX_FILE_BYTES) {
    await response.body?.cancel();
    return failure(tooLarge);
  }

  const content = await readUpTo(response.body ?? new Blob().stream(), MAX_FILE_BYTES).catch(() => null);
  if (content === null) return failure('The download broke off. Try again.');
  if (!content) return failure(tooLarge);
  const file = new File(
    [content],
    `${url.host}${url.pathname.replace(/\/?$/, url.pathname === '/' ? '/' : '')}`,
  );
  const isPage = /^\s*<(!doctype html|html)/i.test(await file.slice(0, 200).text());
  return isPage
    ? failure('This is a web page, not a file. Use the URL behind its Raw or Download link.')
    : { ok: true, value: file };
}

/** A browser does not tell a page why a request failed. */
function unreachable({ host, protocol, hostname }: URL): string {
  if (/^(www\.)?github\.com$/.test(host))
    return 'This is a page of GitHub, not a file. Open one file there and use its URL, or import the repository’s zip.';
  const isLocal = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(hostname);
  if (protocol === 'http:' && location.protocol === 'https:' && !isLocal)
    return `A page on https cannot fetch from http. Try https://, or ${DOWNLOAD}`;
  return `${host} cannot be reached, or does not let other sites read the file (CORS: it must send Access-Control-Allow-Origin). If the URL opens in a tab, ${DOWNLOAD}`;
}
