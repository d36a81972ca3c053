// A tool file that a link points to.
import { MAX_FILE_BYTES, MB } from '../../tool/limits.ts';
import type { Attempt } from '../../tool/types.ts';
import { readUpTo } from './packing.ts';

/** People copy the address of GitHub's page about a file, which is not the file. */
const GITHUB_PAGE = /^https:\/\/github\.com\/([^/]+\/[^/]+)\/(?:blob|raw)\/([^?#]+).*/;

export function fileAddress(text: string): Attempt<URL, string> {
  const href = text.trim().replace(GITHUB_PAGE, 'https://raw.githubusercontent.com/$1/$2');
  const address = URL.canParse(href) ? new URL(href) : undefined;
  if (!address || !/^https?:$/.test(address.protocol))
    return { ok: false, error: 'The address of a tool file must start with https:// or http://.' };
  if (address.username || address.password)
    return { ok: false, error: 'The address of a tool file cannot hold a user name or a password.' };
  return { ok: true, value: address };
}

/** The file is named as JSON whatever it holds, since reading source code would run it. */
export async function fetchToolFile(address: URL, signal: AbortSignal): Promise<Attempt<File, string>> {
  const refuse = (error: string): Attempt<never, string> => ({ ok: false, error });
  try {
    const response = await fetch(address, { signal, credentials: 'omit', referrerPolicy: 'no-referrer' });
    if (!response.ok) return refuse(`${address.host} answered with status ${response.status}, and no file.`);
    if (response.headers.get('content-type')?.startsWith('text/html'))
      return refuse('This is the address of a web page. The link needs that of the raw file.');
    const content = response.body ? await readUpTo(response.body, MAX_FILE_BYTES) : new Blob();
    if (!content) return refuse(`The file is too large: the limit is ${MAX_FILE_BYTES / MB} MB.`);
    return { ok: true, value: new File([content], `${address.host}.json`) };
  } catch {
    return refuse(
      `${address.host} could not be reached, or does not let other sites read its files (CORS). Download the file, and import it.`,
    );
  }
}
