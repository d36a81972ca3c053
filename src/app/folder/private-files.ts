// A tool that lists a folder uses every file in it. These join the project only when the person adds them.
import ignore from 'ignore';
import { textOf } from '../../formats/project/read.ts';
import { baseNameOf, folderOf } from '../../schema/paths.ts';
import type { Disk } from './disk.ts';

const LIKE_CREDENTIALS =
  /^(\.envrc|\.git-credentials|\.pgpass|id_(rsa|dsa|ecdsa|ed25519)|.*\.(pem|key|p12|pfx|keystore|tfvars)|(.*[._-])?(secrets?|credentials?|service-?account)([._-].*)?\.(json|ya?ml|toml|ini|txt))$/i;

/** Gives the test for a file that git ignores, or that is named like credentials. */
export async function privateFileTest(disk: Disk): Promise<(path: string) => boolean> {
  const lists = disk.paths.filter((path) => baseNameOf(path) === '.gitignore');
  const rules = await Promise.all(
    lists.map(async (path) => {
      const text = textOf(new Map([[path, (await disk.read(path)) ?? new Uint8Array()]]), path);
      return {
        prefix: folderOf(path) && `${folderOf(path)}/`,
        patterns: ignore({ allowRelativePaths: true }).add(text ?? ''),
      };
    }),
  );
  return (path) =>
    LIKE_CREDENTIALS.test(baseNameOf(path)) ||
    rules.some(
      ({ prefix, patterns }) => path.startsWith(prefix) && patterns.ignores(path.slice(prefix.length)),
    );
}
