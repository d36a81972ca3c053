import { snakeCase } from './names.ts';

const KEY = '(api|access|auth|app|secret|private|subscription|license|master|functions?)_?key';
const CREDENTIAL = new RegExp(
  [
    KEY,
    '(access|auth|authentication|authorization|api|bearer|(^|_)id|refresh|private|secret|security|bot|csrf|xsrf)_?token',
    'secret|password|passwd|passphrase|authorization|authentication|credentials?|cookie',
    'password_?(\\d|confirm|confirmation|again|repeat)',
    '(^|_)(pwd?|jwt|client_assertion|sessionid|phpsessid|csrf|xsrf)',
  ]
    .map((ending) => `(${ending})$`)
    .join('|'),
);
const AMBIGUOUS = new RegExp(`${KEY}|(token|signature)$|(^|_)(auth|pass|tkn|sig|appid|sid)$`);
/** Words that make a token a place in a list. */
const OF_PAGING = [
  'page|paging|pagination|next|prev|previous|start|starting|end|before|after|since|cursor|marker|scroll|skip|delta',
  'continuation|continue|resume|resumption|sync|idempotency|max|min',
].join('|');
/** Words that make it a currency or a part of a text. */
const OF_DATA = 'from|to|buy|sell|base|quote|input|output|src|dst|stop|eos|bos|pad';
const PAGING_TOKEN = new RegExp(`(^|_)(${OF_PAGING})_?token$`);
const DATA_TOKEN = new RegExp(`(^|_)(${OF_PAGING}|${OF_DATA})_?token$`);

/** Whether a header, parameter or field of this name holds a credential, whatever else is known of it. */
export function namesCredential(name: string): boolean {
  return CREDENTIAL.test(snakeCase(name));
}

/** Also true of a name such as `token`, which is a credential in one API and data in another. */
export function mayNameCredential(name: string): boolean {
  const words = snakeCase(name);
  return CREDENTIAL.test(words) || (AMBIGUOUS.test(words) && !DATA_TOKEN.test(words));
}

/** In a header, unlike in data, any key or session id is a credential, and so is any token that pages no list. */
export function namesCredentialHeader(name: string): boolean {
  const words = snakeCase(name);
  return (
    /(^|_)(key|token|session_id)$/.test(words) && !/idempotency/.test(words) && !PAGING_TOKEN.test(words)
  );
}
