const MAKES_REQUESTS =
  /\bfetch ?\(|\b(node-fetch|axios|requests|httpx2?|aiohttp|urllib3|urlopen|urllib\.request)\b/;
/** Only a text that begins with an address counts, which leaves out links in prose. */
const ADDRESS = /["'`](https?:\/\/[\w.-]+(?::\d+)?)(?=[/?#"'`]|\$?\{)/g;

export function makesRequests(source: string): boolean {
  return MAKES_REQUESTS.test(source);
}

/** The hosts that code names, itself or in the defaults of its variables. */
export function hostsOf(source: string, defaults: unknown[]): string[] {
  if (!makesRequests(source)) return [];
  const code = source.split('\n').filter((line) => !/^\s*(#|\/\/|\/?\*)/.test(line));
  const addresses = [...code, JSON.stringify(defaults)].join('\n').matchAll(ADDRESS);
  // One that ends in a dot or a dash goes on in a variable.
  const whole = Array.from(addresses, ([, address = '']) => address).filter((address) => /\w$/.test(address));
  return [
    ...new Set(whole.filter((address) => URL.canParse(address)).map((address) => new URL(address).host)),
  ];
}
