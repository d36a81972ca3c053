import { expect } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { serveOnLoopback } from './api.ts';

const { info } = createRequire(import.meta.url)('pyodide/pyodide-lock.json');

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const projectOf = ({ fileName }) => fileName.split('-')[0].replaceAll('_', '-');

/** Builds a wheel. By default it has one module, named like the project, that knows its version. */
export function wheelOf(name, version, { requires = [], tag = 'py3-none-any', files, ...more } = {}) {
  const metadata = [
    `Name: ${name}`,
    `Version: ${version}`,
    ...requires.map((text) => `Requires-Dist: ${text}`),
  ];
  const texts = {
    ...(files ?? { [`${name}/__init__.py`]: `VERSION = "${version}"` }),
    [`${name}-${version}.dist-info/METADATA`]: `Metadata-Version: 2.1\n${metadata.join('\n')}\n\nRequires-Dist: prose`,
    [`${name}-${version}.dist-info/WHEEL`]: `Wheel-Version: 1.0\nTag: ${tag}\n`,
  };
  const bytes = zipSync(
    Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, strToU8(text)])),
  );
  return { fileName: `${name}-${version}-${tag}.whl`, bytes: Buffer.from(bytes), ...more };
}

function lockFileOf(wheels) {
  const entry = (wheel) => ({
    ...{ version: wheel.fileName.split('-')[1], file_name: wheel.fileName, sha256: sha256(wheel.bytes) },
    ...{ install_dir: 'site', depends: wheel.depends ?? [], imports: wheel.imports ?? [] },
  });
  return { info, packages: Object.fromEntries(wheels.map((wheel) => [projectOf(wheel), entry(wheel)])) };
}

/**
 * Serves `listed` as Pyodide's packages and `indexed` as a package index. A wheel may be `yanked`, have a false
 * `hash`, be `held` back until a promise resolves, or have its project's page `inHtml`.
 */
export async function servePackages({ listed = [], indexed = [] }) {
  const hits = [];
  const server = await serveOnLoopback(async ({ url }, response, cors) => {
    hits.push(url);
    const send = (type, body) => response.writeHead(200, { ...cors, 'content-type': type }).end(body);
    const wheel = [...listed, ...indexed].find(({ fileName }) => url.endsWith(`/${fileName}`));
    await wheel?.held;
    if (wheel) return send('application/zip', wheel.bytes);
    if (url === '/list/pyodide-lock.json')
      return send('application/json', JSON.stringify(lockFileOf(listed)));

    const releases = indexed.filter((candidate) => url === `/simple/${projectOf(candidate)}/`);
    if (releases.length === 0) return response.writeHead(404, cors).end();
    const files = releases.map(({ fileName, bytes, hash = sha256(bytes), yanked = false }) => ({
      ...{ filename: fileName, url: `../../files/${fileName}`, hashes: { sha256: hash }, yanked },
    }));
    if (!releases[0].inHtml) return send('application/vnd.pypi.simple.v1+json', JSON.stringify({ files }));
    send(
      'text/html',
      files.map((file) => `<a href="${file.url}#sha256=${file.hashes.sha256}">file</a>`).join(''),
    );
  });
  return { ...server, hits };
}

/** Points both sources at the server, on the Settings screen. Gives the section. */
export async function useSources(app, { origin }) {
  await app.goTo('Settings');
  const section = app.page.getByRole('region', { name: 'Packages' });
  await app.fill(section, { "Pyodide's packages": `${origin}/list`, 'Package index': `${origin}/simple` });
  await app.page.keyboard.press('Tab');
  await expect(section.getByLabel('Package index')).toHaveValue(`${origin}/simple/`);
  return section;
}
