// The functions that generated code calls. A tool gets a copy of those that it needs, so that it stands alone.
import body from './helpers/body.js?raw';
import headers from './helpers/headers.js?raw';
import response from './helpers/response.js?raw';
import url from './helpers/url.js?raw';

const HELPERS = new Map(
  [url, headers, body, response]
    .flatMap((file) => file.split(/^export /m).slice(1))
    .map((code) => [/function (\w+)/.exec(code)?.[1], code.trim()]),
);

/** `main`, followed by the helpers that it calls and those that they call. */
export function withHelpers(main: string): string {
  // A set's iterator also visits what is added on the way.
  const pieces = new Set([main]);
  for (const piece of pieces) {
    for (const [, name] of piece.matchAll(/\b(\w+)\(/g)) {
      const helper = HELPERS.get(name);
      if (helper) pieces.add(helper);
    }
  }
  return `${[...pieces].join('\n\n')}\n`;
}
