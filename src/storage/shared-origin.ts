import type { StorageArea } from './web-storage.ts';

/** Hosts that serve several sites from one origin, each under a path. */
const SHARED_HOSTS = [
  /\.(github\.io|gitlab\.io|bitbucket\.io|codeberg\.page)$/,
  /^s3([.-][a-z\d-]+)?\.amazonaws\.com$/,
  /^(storage\.googleapis\.com|ipfs\.io|unpkg\.com|raw(cdn)?\.githack\.com)$/,
];

/** Whether other sites can read all that this one stores. A path such as `/~ann/` is one user's of many. */
export function isSharedOrigin({ hostname, pathname }: Pick<URL, 'hostname' | 'pathname'>): boolean {
  return SHARED_HOSTS.some((host) => host.test(hostname)) || pathname.startsWith('/~');
}

/** On a shared origin a secret lasts only as long as the tab. */
export function areaForSecrets(): StorageArea {
  return isSharedOrigin(location) ? 'sessionStorage' : 'localStorage';
}
