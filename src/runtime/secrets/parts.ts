// The parts of a secret that give it away when they appear without the rest.

type Leaf = [name: string, text: string];

/** A random password may have a colon anywhere, and the letter after it is no secret. */
const SHORTEST_PART = 3;
const PRIVATE_NAME =
  /(?:key|secret|token|pass(?:word|wd|phrase)?|pwd|pin|credentials?|auth|sig(?:nature)?)s?$/i;
const LINE_BREAK = /[\r\n]|\\[rn]/;
/** The same in every key, and found in code that reads one. */
const PEM_BOUNDARY = /^-----[A-Z\d ]+-----$/;
const URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s/]+|\S{1,200}?)@/g;
const USER_AND_PASSWORD = /^[^\s:/]+:(?!\d{1,5}$|\/\/)(\S+)$/;
/** As in a connection string, a query or a configuration file. */
const SETTING = /(?<![\w-])([\w-]+) ?(?:=|: ) ?["']?([^\s"';&?]+)/g;

/** The secret as it was typed, trimmed, and each of its private parts. */
export function partsOf(secret: string): string[] {
  const trimmed = secret.trim();
  const parts = [
    ...(isCommon(trimmed) ? [] : [secret]),
    trimmed,
    ...innerParts(trimmed).filter(({ length }) => length >= SHORTEST_PART),
  ];
  return [...new Set(parts)].filter((part) => /[\p{L}\p{N}]/u.test(part) || part.trim().length >= 6);
}

/** A word, a number or something short, which other text can hold by chance. */
export function isCommon(text: string): boolean {
  if (text.length < 6) return true;
  return text.length < 16 && /^(?:-?[\d.]+|\p{Lu}+|\p{Lu}?\p{Ll}+(?: \p{Lu}?\p{Ll}+)*)$/u.test(text);
}

function innerParts(secret: string): string[] {
  const leaves = leavesOfJson(secret);
  if (leaves) return partsOfJson(leaves);
  const lines = secret.split(LINE_BREAK).map((line) => line.trim());
  return [...lines.filter((line) => !PEM_BOUNDARY.test(line)), ...passwordsIn(secret), ...tokensIn(secret)];
}

function passwordsIn(text: string): string[] {
  const settings = [...text.matchAll(SETTING)].filter(([, name = '']) => PRIVATE_NAME.test(name));
  const passwords = [
    ...Array.from(text.matchAll(URL_PASSWORD), ([, password = '']) => password),
    ...(USER_AND_PASSWORD.exec(text)?.slice(1) ?? []),
    ...settings.map(([, , value = '']) => value),
  ];
  return passwords.flatMap((password) => [password, percentDecoded(password)]);
}

/** A key file also holds its type and public URLs. If nothing in it stands out as private, all but its plain words is. */
function partsOfJson(leaves: Leaf[]): string[] {
  const privateLeaves = leaves.filter(
    ([name, text]) => text !== '' && (PRIVATE_NAME.test(name) || isRandom(text)),
  );
  const inUrls = leaves.flatMap(([, text]) => (text.includes('://') ? passwordsIn(text) : []));
  const chosen =
    privateLeaves.length + inUrls.length > 0
      ? privateLeaves
      : leaves.filter(([, text]) => !isCommon(text) || /^\d{5}/.test(text));
  return [...chosen.flatMap(([, text]) => partsOf(text)), ...inUrls];
}

function leavesOf(value: unknown, name: string): Leaf[] {
  if (typeof value === 'string' || typeof value === 'number') return [[name, String(value)]];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => leavesOf(child, Array.isArray(value) ? name : key));
}

/** The token after `Bearer`, or in the path of a webhook's URL. A host's name is not one. */
function tokensIn(secret: string): string[] {
  const isUrl = secret.includes('://');
  return secret
    .split(isUrl ? /[\s/?&=:@#]/ : /\s/)
    .filter((word) => isRandom(word) && !(isUrl && /\.[a-z]+$/.test(word)));
}

export function isRandom(text: string): boolean {
  return /^[\w+/=.~-]{16,}$/.test(text) && /\d/.test(text) && /[a-z]/i.test(text);
}

function leavesOfJson(text: string): Leaf[] | undefined {
  if (!/^["[{]/.test(text)) return undefined;
  try {
    return leavesOf(JSON.parse(text), '');
  } catch {
    return undefined;
  }
}

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
