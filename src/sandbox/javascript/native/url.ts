import { URL_PARTS, type UrlPart, type UrlParts } from '../url-parts.ts';

/** Chromium escapes these in a path or a host, where Node keeps them. They pass through its parser in disguise. */
const KEPT = /[|^*]/g;
const DISGUISED = /0zq(7c|5e|2a)qz0/g;

function disguise(text: string): string {
  // In a user name or a password, both escape the first two.
  const [start = ''] = /^[^/?#]*\/\/[^/?#]*@/.exec(text) ?? [];
  return start + text.slice(start.length).replace(KEPT, (mark) => `0zq${mark.charCodeAt(0).toString(16)}qz0`);
}

function reveal(text: string): string {
  return text.replace(DISGUISED, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function partsOf(url: URL): UrlParts | null {
  const names = ['href', 'origin', ...URL_PARTS] as const;
  const parts = Object.fromEntries(names.map((name) => [name, reveal(url[name])])) as UrlParts;
  if (url.protocol === 'file:') parts.origin = 'null';
  // Chromium takes a space in a domain, and escapes it.
  const isBadDomain = parts.origin !== 'null' && parts.hostname.includes('%');
  return isBadDomain || /[|^]/.test(parts.hostname) ? null : parts;
}

export function parseUrl(text: string, base: string | null): UrlParts | null {
  const values = [disguise(text), base === null ? undefined : disguise(base)] as const;
  return URL.canParse(...values) ? partsOf(new URL(...values)) : null;
}

/** `null` if the change is to be ignored. */
export function changeUrl(href: string, part: UrlPart, value: string): UrlParts | null {
  if (!URL_PARTS.includes(part)) return null;
  const url = new URL(disguise(href));
  url[part] = part === 'username' || part === 'password' ? value : disguise(value);
  return partsOf(url);
}

export const parseQuery = (text: string): [string, string][] => [...new URLSearchParams(text)];

export const writeQuery = (pairs: [string, string][]): string => new URLSearchParams(pairs).toString();
