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

/** Tools share their variables, so the name says whose key it is: `GITHUB_TOKEN`. */
export function variableName(service: string, purpose: string): string {
  const [prefix, rest] = [snakeCase(service), snakeCase(purpose).replace(/^x_/, '') || 'key'];
  const name = !prefix || rest.startsWith(prefix) ? rest : `${prefix}_${rest}`;
  return name.toUpperCase().replace(/^\d/, 'API_$&');
}

/** Those that the code of a request uses. */
const GLOBALS =
  /^(Array|Blob|Boolean|Buffer|Error|File|FormData|JSON|Number|Object|String|encodeURIComponent|fetch|undefined)$/;

/** An input is a variable too, so one with such a name would hide a global, or be found on every object. */
export function isReservedName(name: string): boolean {
  return GLOBALS.test(name) || name in Object.prototype;
}

/** Whether a header, parameter or field of this name holds a credential. */
export function namesCredential(name: string): boolean {
  const words = snakeCase(name);
  // A page's token, a row's key and their kin are data.
  if (
    /(^|_)(page|next|continuation|sync|cursor|idempotency|max|min|sort|partition|issue|project)_/.test(words)
  )
    return false;
  return (
    /(api|access|auth|app|secret|private|subscription|license|master|functions?)_?key/.test(words) ||
    /(secret|password|passwd|passphrase|token|authorization|authentication|signature|credentials?|cookie)$/.test(
      words,
    ) ||
    /(^|_)(auth|pass|pwd|jwt|tkn|sig|appid|sid|sessionid|phpsessid|csrf|xsrf)$/.test(words)
  );
}
