// A guess at what is a credential in code and data, by its name and by its value.
import { namesSecret, variableNameFor } from './credential-names.ts';

/** The formats that services give their keys so that they can be recognised. */
export const KEY_FORMATS = [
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
  // What stands before the mark of a secret is the user's name in base64.
  ['TOKEN', /(?<=\b(?:Bearer|Basic) )(?![\w+/]{0,200}\[secret )(?=[\w+/.~-]{0,100}[\d=])[\w+/.~-]{12,}=*/g],
  ['WEBHOOK', /(?<=hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{20,}/g],
];

/** A name and its value in a query, a connection string, a header, a `.env` line or an assignment. */
const SETTING =
  /(?<![\w-])([A-Za-z][\w-]{0,60})(?:(?:=|: )["']?|["']: ?["']| = ["'](?=[^\s"']{16}))([\w+/.~%!@#*^-]{6,}=*)/g;
const PLACEHOLDER =
  /^\W?(?:pass(?:word|wd)?|pwd|secret|none|null|missing|unset|not.?set)\W?$|[{}<>]|^\$|^%\(?\w+\)?[s%]?$|\.\.\.|…|x{4}|\*{3}|example|placeholder|change_?me|(?:^|[\W_])(?:your|demo|dummy)(?:$|[\W_])/i;

/** These have a digit, and yet name something: a standard, a versioned entry, a file or a folder. */
const ORDINARY_VALUE =
  /^(?:base|sha|md|aes|utf|oauth|ed|[her]s)-?\d{1,5}(?:url|(?:[_-][a-z]{2,12})*)$|^(?:[a-z]{1,20}[_.:/-])+v\d{1,2}$|^[\w/-]+\.(?:csv|json|ya?ml|txt|pdf|png|jpe?g|xlsx|zip|pem)$|^(?:\/[a-z]{1,20}\d{0,4})+$/i;

/** A guess at whether a variable holds a credential, from its name and, where it has one, its value. */
export function looksSecret(name: string, value = ''): boolean {
  if (/^(?:sk[-_]|gh[ps]_|xox[bp]-)\S{4}/.test(value) || /:\/\/[^/@\s:]*:[^/@\s]+@/.test(value)) return true;
  if (findCredentials(value).length > 0) return true;
  return !/^(?:true|false|yes|no|on|off|none|null)$/i.test(value.trim()) && namesSecret(name);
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
  if (value.length < 100 && ORDINARY_VALUE.test(value)) return undefined;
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
