import { missing } from '../common.ts';

export function urlModule(): object {
  return {
    URL,
    URLSearchParams,
    ...missing('url', 'parse format resolve domainToASCII domainToUnicode', 'Use new URL(text, base).'),
    ...missing('url', 'fileURLToPath pathToFileURL', 'A tool has no files.'),
  };
}
