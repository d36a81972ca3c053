import { version } from 'pyodide/package.json';
import { PackageError } from './package-error.ts';
import type { PackageStore } from './store.ts';

/** `list` has Pyodide's own packages, and `index` is PyPI or its like. */
export type Addresses = Record<'npm' | 'list' | 'index', string>;

export const DEFAULT_ADDRESSES: Addresses = {
  npm: 'https://registry.npmjs.org/',
  list: `https://cdn.jsdelivr.net/pyodide/v${version}/full/`,
  index: 'https://pypi.org/simple/',
};

export async function readAddresses(store: PackageStore | undefined): Promise<Addresses> {
  const read = async (source: keyof Addresses): Promise<string> =>
    (await store?.get('settings', source)) ?? DEFAULT_ADDRESSES[source];
  return { npm: await read('npm'), list: await read('list'), index: await read('index') };
}

/** Gives the URL with a final slash, or throws a `PackageError`. */
export function checkedUrl(text: string): string {
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (!url) throw new PackageError('Type a URL that starts with https:// or http://.');
  if (url.username || url.password || url.search || url.hash)
    throw new PackageError('Type the URL without a user name, a password, a ? or a #.');
  return url.origin + url.pathname.replace(/(\/pyodide-lock\.json|\/)?$/, '/');
}
