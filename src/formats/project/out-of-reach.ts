// What is never read of a folder on disk, whether it is linked in the page or given to `toolwright test`.
import { HOLDS_SECRETS } from '../../tool/check-files.ts';

const NEVER_READ =
  /(^|\/)(\.[^/]+|node_modules|__pycache__|__MACOSX|venv|site-packages)\/|(^|\/)(\.env(\.[^/]*)?|\.git|\._[^/]*|\.DS_Store)$|\.crswap$/i;

/** Marks a Python environment of any name. */
export const ENVIRONMENT_SIGN = 'pyvenv.cfg';

/** A folder's path ends in a slash. */
export function isNeverRead(path: string): boolean {
  return NEVER_READ.test(path) || HOLDS_SECRETS.test(path);
}
