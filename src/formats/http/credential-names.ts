import { snakeCase } from './names.ts';

const KEY = '(api|access|auth|app|secret|private|subscription|license|master|functions?)_?key';
const CREDENTIAL = new RegExp(
  [
    KEY,
    '(access|auth|authentication|authorization|api|bearer|(^|_)id|refresh|private|secret|security|bot|csrf|xsrf)_?token',
    'secret|password|passwd|passphrase|authorization|authentication|credentials?|cookie',
    'password_?(\\d|confirm|confirmation|again|repeat)',
    '(^|_)(pwd|jwt|sessionid|phpsessid|csrf|xsrf)',
  ]
    .map((ending) => `(${ending})$`)
    .join('|'),
);
const AMBIGUOUS = new RegExp(`${KEY}|(token|signature)$|(^|_)(auth|pass|tkn|sig|appid|sid)$`);
/** Words that make a token a place in a list, a currency or a part of a text. */
const OF_DATA = [
  'page|paging|pagination|next|prev|previous|start|starting|end|before|after|since|cursor|marker|scroll|skip|delta',
  'continuation|continue|resume|resumption|sync|idempotency|max|min',
  'from|to|buy|sell|base|quote|input|output|src|dst|stop|eos|bos|pad',
].join('|');
const DATA_TOKEN = new RegExp(`(^|_)(${OF_DATA})_?token$`);

/** Whether a header, parameter or field of this name holds a credential, whatever else is known of it. */
export function namesCredential(name: string): boolean {
  return CREDENTIAL.test(snakeCase(name));
}

/** Also true of a name such as `token`, which is a credential in one API and data in another. */
export function mayNameCredential(name: string): boolean {
  const words = snakeCase(name);
  return CREDENTIAL.test(words) || (AMBIGUOUS.test(words) && !DATA_TOKEN.test(words));
}
