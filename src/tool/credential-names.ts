// What the name of a variable, a field or a column says of its value.

const SECRET_WORD =
  /(?:secret|password|passwd|passphrase|(?:api|access|secret|private|[a-z]{2}ai)key|(?:db|pg|ftp|smtp|mysql)(?:pass|pwd)|passcode)s?$|token$|^(?:keys?|otp|pass|pw|pwd|pin|pincode|pat|sk|auth|authorization|bearer|jwt|credentials?|creds|cookie|dsn|webhook|salt|mnemonic)$/;
/** After a word such as `key`, these say that the value is about the credential, and is not the credential. */
const ABOUT_WORD =
  /^(?:url|uri|endpoint|host|domain|server|port|path|file|dir|name|id|user|username|email|type|kind|mode|method|scheme|provider|header|field|param|column|label|prefix|format|pattern|regex|limit|count|length|len|size|budget|usage|ttl|timeout|expiry|expires|expiration|lifetime|days|seconds|rounds|enabled|required|region|version|algorithm|issuer|audience|scopes?|policy|rate|threshold|through|hint|prompt|message|error|index|address|symbol|encoding|alg|flow|model|chars|characters|charset|alphabet)$/;
/** Before it, these say that it is public, a switch, or a key or token in another sense. */
const OTHER_SENSE =
  /^(?:max|min|num|use|is|has|enable|disable|require|skip|show|public|publishable|pub|site|sort|partition|primary|foreign|cache|object|row|idempotency|issue|project|page|next|start|continuation|sync|cursor|stop|eos|bos|pad|gpio|led)$/;

export function namesSecret(name: string): boolean {
  const words = wordsOf(name);
  if (name === 'PWD') return false;
  if (/(?:webhook_url|connection_string|api_tokens)$/.test(words.join('_'))) return true;
  const at = words.findLastIndex((word) => SECRET_WORD.test(word));
  if (at < 0 || words.slice(at + 1).some((word) => ABOUT_WORD.test(word))) return false;
  const before = words.slice(0, at);
  // PROJECT_API_KEY and CACHE_PASSWORD are credentials, though PROJECT_KEY and CACHE_KEY are not.
  const isUnmistakable = /secret|pass|pwd|(?:api|access|private|auth)_?(?:key|token)/.test(words.join('_'));
  if (isUnmistakable) return !/^(?:max|min|use|is|has|require|show)$/.test(before[0] ?? '');
  return !before.some((word) => OTHER_SENSE.test(word));
}

function wordsOf(name: string): string[] {
  return name
    .replace(/(?<=[a-z\d])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])/g, '_')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

/** `apiKey` and `X-Api-Key` as the name of a variable. */
export function variableNameFor(name: string): string {
  return wordsOf(name).join('_').replace(/^x_/, '').toUpperCase();
}
