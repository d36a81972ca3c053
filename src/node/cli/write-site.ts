import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { SERVICE_WORKER, SITE_LIST, type SiteList } from '../site-list.ts';

/**
 * Copies the built site into a new or empty folder, or over an earlier copy. It replaces and removes no file but that
 * copy's own, so a CNAME or .git stays. Gives the number of files written.
 */
export async function writeSite(site: string, folder: string): Promise<number> {
  if (existsSync(folder) && !(await stat(folder)).isDirectory())
    throw new Error(`${folder} is a file, not a folder.`);
  const paths = await pathsOfSite(site);
  const oldPaths = await pathsOfEarlierCopy(folder);

  try {
    for (const path of paths) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await copyFile(join(site, path), join(folder, path));
    }
    for (const path of oldPaths) if (!paths.includes(path)) await rm(join(folder, path), { force: true });
  } catch (error) {
    throw new Error(`Could not write to ${folder}: ${(error as Error).message}`, { cause: error });
  }
  return paths.length;
}

/** The list comes first, so that a copy which was cut short is known as ours. */
async function pathsOfSite(site: string): Promise<string[]> {
  const { files } = JSON.parse(await readFile(join(site, SITE_LIST), 'utf8')) as SiteList;
  return [SITE_LIST, ...Object.keys(files), SERVICE_WORKER];
}

async function pathsOfEarlierCopy(folder: string): Promise<string[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  if (names.includes(SITE_LIST)) {
    const paths = await pathsOfSite(folder).catch(() => undefined);
    if (paths?.every((path) => resolve(folder, path).startsWith(join(folder, sep)))) return paths;
    throw new Error(`${join(folder, SITE_LIST)} is damaged, so nothing was written. Name an empty folder.`);
  }
  const others = names.filter((name) => !name.startsWith('.') && name !== 'CNAME');
  if (others.length === 0) return [];
  const examples = others.slice(0, 3).join(', ') + (others.length > 3 ? ', …' : '');
  throw new Error(
    `${folder} holds other files (${examples}), so nothing was written. Name a new or empty folder.`,
  );
}
