/** The parts of a URL that can be set, in the order in which Node prints them. */
export const URL_PARTS = [
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
] as const;

export type UrlPart = (typeof URL_PARTS)[number];

export type UrlParts = Record<UrlPart | 'href' | 'origin', string>;
