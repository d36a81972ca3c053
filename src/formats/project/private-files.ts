// A tool that lists a folder uses every file in it. These join the project only when the person adds them.
import ignore, { type Ignore } from 'ignore';
import { baseNameOf, foldersAbove } from '../../schema/paths.ts';

interface Disk {
  paths: string[];
  read(path: string): Promise<Uint8Array | undefined>;
}

const LIKE_CREDENTIALS =
  /^(\.envrc|\.git-credentials|\.pgpass|id_(rsa|dsa|ecdsa|ed25519)|.*\.(pem|key|p12|pfx|keystore|tfvars)|(.*[._-])?(secrets?|credentials?|service-?account)([._-].*)?\.(json|ya?ml|toml|ini|txt))$/i;

/** By the bytes of a `.gitignore`. Each remembers its answers, which spares matching every path at each look. */
const matchers = new WeakMap<Uint8Array, Ignore>();

/** Gives the test for a file that git ignores, or that is named like credentials. */
export async function privateFileTest(disk: Disk): Promise<(path: string) => boolean> {
  const lists: { prefix: string; matcher: Ignore }[] = [];
  for (const path of disk.paths.filter((each) => baseNameOf(each) === '.gitignore')) {
    const bytes = (await disk.read(path)) ?? new Uint8Array();
    const matcher =
      matchers.get(bytes) ?? ignore({ allowRelativePaths: true }).add(new TextDecoder().decode(bytes));
    matchers.set(bytes, matcher);
    lists.push({ prefix: path.slice(0, -'.gitignore'.length), matcher });
  }
  // As in git, the deepest list that speaks of a file decides.
  lists.sort((a, b) => b.prefix.length - a.prefix.length);
  function isIgnored(path: string): boolean {
    const verdicts = lists
      .filter(({ prefix }) => path.startsWith(prefix) && path !== prefix)
      .map(({ prefix, matcher }) => matcher.test(path.slice(prefix.length)));
    return !!verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored;
  }
  // Nothing brings back a file of an ignored folder.
  return (path) =>
    LIKE_CREDENTIALS.test(baseNameOf(path)) ||
    [...foldersAbove(path).map((folder) => `${folder}/`), path].some(isIgnored);
}
