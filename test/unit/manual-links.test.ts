import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';

const ROOT = new URL('../../', import.meta.url);
const PAGES = readdirSync(new URL('docs', ROOT)).filter((name) => name.endsWith('.md'));

function anchorsOf(page) {
  return [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(
    ([, heading]) =>
      `#${heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-')}`,
  );
}

test.each(['README.md', 'CHANGELOG.md', ...PAGES.map((name) => `docs/${name}`)])(
  'each link in %s leads somewhere',
  (path) => {
    const page = new URL(path, ROOT);
    const targets = [...readFileSync(page, 'utf8').matchAll(/]\((?!https?:)([^)\s]+)\)/g)].map(
      ([, href]) => new URL(href, page),
    );
    const broken = targets.filter(
      (url) => !existsSync(url) || (url.hash && !anchorsOf(url).includes(url.hash)),
    );
    expect(broken.map(String)).toEqual([]);
  },
);

test("the README links to the manual's contents", () => {
  expect(readFileSync(new URL('README.md', ROOT), 'utf8')).toContain('(docs/README.md)');
});
