/** `listPets`, `list-pets` and `List pets` all give `list_pets`. */
export function snakeCase(text: string): string {
  return text
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, '_')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean)
    .join('_');
}

/** A tool's name for a request that has none, within the length that every provider takes. */
export function nameOfRequest(method: string, words: string[]): string {
  return snakeCase([method, ...words].join(' ')).slice(0, 64);
}

/** The `github` of `api.github.com`. It is empty for an address that is only numbers. */
export function serviceOf(host: string): string {
  const labels = host.replace(/:\d+$/, '').split('.');
  const owners = labels.length > 1 ? labels.slice(0, -1) : labels;
  return owners.findLast((label) => /^[a-z]/i.test(label) && !/^(com?|org|gov|ac|net)$/.test(label)) ?? '';
}

/** Tools share their variables, so two hosts must not get one name: `github`, `eu_shop_io`, `api_10_0_0_5_8080`. */
export function ownerOf(host: string): string {
  const words = snakeCase(host.replace(/^(api|www)\.(?=.*\.)|\.(com|test|example)(?=:|$)/g, ''));
  return /^\d/.test(words) ? `api_${words}` : words;
}

/** Says whose value it is, as in `GITHUB_TOKEN`. A bare `USER` or `TOKEN` would be the system's or another tool's too. */
export function variableName(owner: string, purpose: string): string {
  const [prefix, rest] = [snakeCase(owner) || 'api', snakeCase(purpose).replace(/^x_/, '') || 'key'];
  const name = rest.startsWith(`${prefix}_`) ? rest : `${prefix}_${rest}`;
  return name.toUpperCase().replace(/^\d/, 'API_$&');
}

/** Those that the code of a request uses. */
const GLOBALS =
  /^(Array|Blob|Boolean|Buffer|Error|JSON|Math|Number|Object|String|TextDecoder|(de|en)codeURIComponent|fetch|undefined)$/;

/** An input is a variable too, so one with such a name would hide a global, or be found on every object. */
export function isReservedName(name: string): boolean {
  return GLOBALS.test(name) || name in Object.prototype;
}
