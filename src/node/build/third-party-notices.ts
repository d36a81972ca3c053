import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const LICENCE_FILE = /^(licen[cs]e|copying|notice|third.?party)/i;
const RULE = `\n\n${'='.repeat(100)}\n\n`;

/** Shared, because the page, its workers and the sandbox's scripts are separate builds. */
const packageFolders = new Set<string>();

/** Notes the packages that a build takes files from. */
export const noteLibraries: Plugin = {
  name: 'note-libraries',
  buildEnd() {
    for (const folder of foldersOf(this.getModuleIds())) packageFolders.add(folder);
  },
};

/** Publishes the licence of everything that the site is made of. */
export function thirdPartyNotices(): Plugin {
  return {
    name: 'third-party-notices',
    generateBundle() {
      const source = notices('site', [
        textOf('src/node/build/runtime-notices.txt'),
        ...noticesOf(packageFolders),
      ]);
      this.emitFile({ type: 'asset', fileName: 'third-party-notices.txt', source });
    },
  };
}

/** The licences of an exported server's runner, which was built from these modules. */
export function runnerNotices(moduleIds: string[]): string {
  return notices('runner', noticesOf(foldersOf(moduleIds)));
}

function notices(whole: string, ofOthers: string[]): string {
  const more = ofOthers.length > 0 ? `\n\nThis ${whole} also contains the following work of others.` : '';
  return `${[`Toolwright\n\n${textOf('LICENSE')}${more}`, ...ofOthers].join(RULE)}\n`;
}

function foldersOf(moduleIds: Iterable<string>): string[] {
  return [...moduleIds].flatMap((id) => /^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id) ?? []);
}

function noticesOf(folders: Iterable<string>): string[] {
  return [...new Set([...new Set(folders)].map(noticeOf))].sort();
}

interface PackageFacts {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(textOf(join(folder, 'package.json'))) as PackageFacts;
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => textOf(join(folder, entry.name)));
  if (!license && texts.length === 0) throw new Error(`${name} has no licence, so the site may not hold it.`);

  const by = author ? `, by ${typeof author === 'string' ? author : author.name}` : '';
  const heading = `${name} ${version}${by}\nLicence: ${license ?? 'as below'}`;
  const link = `The package holds no licence file. See https://spdx.org/licenses/${String(license)}.html`;
  return [heading, ...(texts.length > 0 ? texts : [link])].join('\n\n');
}

function textOf(path: string): string {
  return readFileSync(path, 'utf8').trim();
}
