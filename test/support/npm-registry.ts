import { packTar } from 'modern-tar';
import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { serveOnLoopback } from './api.ts';

export async function tarballOf(files) {
  const entries = Object.entries(files).map(([name, content]) => {
    const body = Buffer.from(content);
    return { header: { name, size: body.length, mtime: new Date(0) }, body };
  });
  return gzipSync(await packTar(entries), { level: 1 });
}

/** A package for `serveNpm`. By default it has one CommonJS module, which gives its own name and version. */
export function packageOf(name, version, { files, ...manifest } = {}) {
  const whole = { name, version, ...manifest };
  const texts = {
    'package.json': JSON.stringify(whole),
    ...(files ?? { 'index.js': `module.exports = '${name}@${version}'` }),
  };
  const inFolder = Object.entries(texts).map(([path, text]) => [`package/${path}`, text]);
  return { manifest: whole, pack: () => tarballOf(Object.fromEntries(inFolder)) };
}

/** The packages that npm has installed under `root`, each packed again when it is first asked for. */
export function installedPackages(root) {
  const { packages } = JSON.parse(readFileSync(join(root, 'node_modules/.package-lock.json'), 'utf8'));
  return Object.keys(packages).map((path) => {
    const folder = join(root, path);
    const pack = () => {
      const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => relative(folder, join(parentPath, name)))
        .filter((file) => !file.startsWith('node_modules'));
      return tarballOf(
        Object.fromEntries(paths.map((file) => [`package/${file}`, readFileSync(join(folder, file))])),
      );
    };
    return { manifest: JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')), pack };
  });
}

/**
 * Serves the packages as an npm registry, in which the last version of a name is `latest`. Tests may add to
 * `packages`. While a package has `isCut` its download breaks off, and while it has `served` that is sent in its place.
 */
export async function serveNpm(packages) {
  const hits = [];
  const bytesOf = (each) => (each.bytes ??= each.pack());
  const server = await serveOnLoopback(async (request, response, cors) => {
    const url = decodeURIComponent(request.url);
    hits.push(url);
    const pathOf = ({ manifest }) => `/${manifest.name}/-/${manifest.version}.tgz`;
    const wanted = packages.find((each) => pathOf(each) === url);
    await wanted?.held;
    if (wanted?.isCut) return response.writeHead(200, cors).write('\x1f', () => response.destroy());
    if (wanted) return response.writeHead(200, cors).end(wanted.served ?? (await bytesOf(wanted)));

    const releases = packages.filter(({ manifest }) => url === `/${manifest.name}`);
    if (releases.length === 0) return response.writeHead(404, cors).end();
    const versions = {};
    for (const each of releases) {
      const integrity = `sha512-${createHash('sha512')
        .update(await bytesOf(each))
        .digest('base64')}`;
      const dist = { tarball: server.origin + pathOf(each), integrity, ...each.manifest.dist };
      versions[each.manifest.version] = { ...each.manifest, dist };
    }
    const packument = { 'dist-tags': { latest: releases.at(-1).manifest.version }, versions };
    response.writeHead(200, { ...cors, 'content-type': 'application/json' }).end(JSON.stringify(packument));
  });
  return { ...server, hits, packages };
}
