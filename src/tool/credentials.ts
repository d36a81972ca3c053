// The one guess at what is a credential, by its name and by its value.

/** The formats that services give their keys so that they can be recognised. */
const KEY_FORMATS = [
  String.raw`sk-(?=[\w-]{0,200}[\dA-Z])[\w-]{16,}`,
  String.raw`[sr]k_(?:live|test)_\w{10,}`,
  String.raw`(?:gh[pousr]|hf|npm|gsk|r8|whsec|shpat|dop_v1|lin_api|ntn)_[A-Za-z\d]{20,}`,
  String.raw`github_pat_\w{20,}`,
  String.raw`(?:glpat|xox[abeprs]|xapp|xai|pplx|tvly|pypi|GOCSPX)-(?=[\w-]{0,200}[\dA-Z])[\w-]{16,}`,
  String.raw`(?:AKIA|ASIA)[A-Z\d]{16}\b`,
  String.raw`AIza[\w-]{30,}`,
  String.raw`ya29\.[\w.-]{20,}`,
  String.raw`SG\.[\w-]{16,}\.[\w-]{16,}`,
  String.raw`eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}`,
];

/** Each matches a credential and nothing around it, and has a word for what it is. */
const SELF_EVIDENT: [kind: string, pattern: RegExp][] = [
  ['API_KEY', new RegExp(String.raw`(?<![\w-])(?:${KEY_FORMATS.join('|')})`, 'g')],
  [
    'PRIVATE_KEY',
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\:,]{40,}-----END [A-Z ]{0,20}PRIVATE KEY-----/g,
  ],
  ['PASSWORD', /(?<=:\/\/[^\s:/@"'`]{0,100}:)[^\s/"'`]{1,500}(?=@[\w[${])/g],
  ['TOKEN', /(?<=:\/\/)(?=[a-z_-]{0,100}\d)[\w-]{16,500}(?=@\w)/gi],
  ['TOKEN', /(?<=\b(?:Bearer|Basic) )(?=[\w+/.~-]{0,100}[\d=])[\w+/.~-]{12,}=*/g],
  ['WEBHOOK', /(?<=hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{20,}/g],
];

/** A name and its value in a query, a connection string, a header or a `.env` line. */
const SETTING = /(?<![\w-])([A-Za-z][\w-]{0,60})(?:(?:=|: )["']?|["']: ?["'])([\w+/.~%!@#*^-]{6,}=*)/g;
const PLACEHOLDER =
  /^\W?(?:pass(?:word|wd)?|pwd|secret|none|null|missing|unset|not.?set)\W?$|[{}<>]|^\$|^%\(?\w+\)?[s%]?$|\.\.\.|…|x{4}|\*{3}|example|placeholder|change_?me|(?:^|[\W_])(?:your|demo|dummy)(?:$|[\W_])/i;

const SECRET_WORD =
  /(?:secret|password|passwd|passphrase|(?:api|access|secret|private|[a-z]{2}ai)key|(?:api|auth|access)token)s?$|^(?:keys?|token|pass|pw|pwd|pin|pincode|pat|sk|auth|authorization|bearer|jwt|credentials?|creds|cookie|dsn|webhook|salt|mnemonic)$/;
/** After a word such as `key`, these say that the value is about the credential, and is not the credential. */
const ABOUT_WORD =
  /^(?:url|uri|endpoint|host|domain|server|port|path|file|dir|name|id|user|username|email|type|kind|mode|method|scheme|provider|header|field|param|column|label|prefix|format|pattern|regex|limit|count|length|len|size|budget|usage|ttl|timeout|expiry|expires|expiration|lifetime|days|seconds|rounds|enabled|required|region|version|algorithm|issuer|audience|scopes?|policy|rate|threshold|through|hint|prompt|message|error|index|address|symbol)$/;
/** Before it, these say that it is public, a switch, or a key or token in another sense. */
const OTHER_SENSE =
  /^(?:max|min|num|use|is|has|enable|disable|require|skip|show|public|publishable|pub|site|sort|partition|primary|foreign|cache|object|row|idempotency|issue|project|page|next|start|continuation|sync|cursor|stop|eos|bos|pad|gpio|led)$/;

/** A guess at whether a variable holds a credential, from its name and, where it has one, its value. */
export function looksSecret(name: string, value = ''): boolean {
  if (/^(?:sk[-_]|gh[ps]_|xox[bp]-)\S{4}/.test(value) || /:\/\/[^/@\s:]*:[^/@\s]+@/.test(value)) return true;
  if (findCredentials(value).length > 0) return true;
  return !/^(?:true|false|yes|no|on|off|none|null)$/i.test(value.trim()) && namesSecret(name);
}

/** A name such as `AUTH_URL` or `AUTHOR`, which has a credential's word in it and yet names none. */
export function onlySoundsSecret(name: string, value: string): boolean {
  const hasRandomPart = /(?=[a-z]{0,100}\d)[a-z\d]{10}/i.test(value);
  return /key|token|secret|pass|pwd|auth|private/i.test(name) && !hasRandomPart && !looksSecret(name, value);
}

function namesSecret(name: string): boolean {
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

/** Text that stands for a credential, such as `YOUR_API_KEY` or `${TOKEN}`. */
export function isPlaceholder(value: string): boolean {
  return value.trim() === '' || (value.length < 100 && PLACEHOLDER.test(value)) || value.includes('[secret ');
}

/** How sure the guess is: from a long random value, over a short one with a digit, to a word called a password. */
export type Certainty = 'certain' | 'likely' | 'possible';

/** Whether a value under this name, in code or in data, is a credential. */
export function certaintyOf(name: string, value: string): Certainty | undefined {
  if (!/^\S{4,}$/.test(value) || !namesSecret(name) || isPlaceholder(value) || value.includes('://'))
    return undefined;
  const isRandom = value.length >= 16 && /\d/.test(value);
  // A bare "key" or "token" is most often data.
  if (/^(?:keys?|token|pin|pass|salt)$/i.test(name))
    return isRandom && /^(?!0x)[\w+/=.-]*$/.test(value) && /[a-z\d]{20}/i.test(value) ? 'likely' : undefined;
  if (isRandom) return 'certain';
  if (value.length >= 6 && /\d/.test(value)) return 'likely';
  return /passw|secret|api.?key/i.test(name) && !namesSecret(value) ? 'possible' : undefined;
}

export interface Credential {
  start: number;
  end: number;
  /** What to call it, such as `API_KEY`. */
  name: string;
  certainty: Certainty;
}

/** The parts of a text that look like credentials whatever the text is called. They may overlap. */
export function findCredentials(text: string): Credential[] {
  if (text.length < 10) return [];
  const found: Credential[] = [];
  for (const { index, 0: setting, 1: name = '', 2: value = '' } of text.matchAll(SETTING)) {
    const end = index + setting.length;
    // In a sentence, a word after "password:" is rarely one.
    const certainty = /\d/.test(value) && certaintyOf(name, value);
    if (certainty) found.push({ name: variableNameFor(name), start: end - value.length, end, certainty });
  }
  for (const [name, pattern] of SELF_EVIDENT) {
    for (const { index, 0: value } of text.matchAll(pattern))
      if (!isPlaceholder(value))
        found.push({ name, start: index, end: index + value.length, certainty: 'certain' });
  }
  return found;
}
