import { expect, test, vi } from 'vitest';
import { TABS } from '../../src/app/router.svelte.ts';
import { chapters, CONTENTS, htmlOf, PAGES } from '../../src/features/manual/pages.ts';
import { manualPageOf, SCREENS } from '../../src/ui/shell/screens.ts';

// Compiling the first screen would take longer than all the tests here.
vi.mock('../../src/ui/shell/ToolsScreen.svelte', () => ({ default: undefined }));

const rendered = new Map(
  [...PAGES.keys()].map((name) => [name, new DOMParser().parseFromString(htmlOf(name), 'text/html')]),
);

test('every link and image of the built-in manual leads somewhere', () => {
  const broken = [...rendered].flatMap(([name, page]) => {
    const links = [...page.querySelectorAll('a[href^="#"]')].filter((link) => {
      const [, , target, anchor] = link.getAttribute('href').split('/');
      return !rendered.has(target) || (anchor && !rendered.get(target).getElementById(`manual-${anchor}`));
    });
    return [...links, ...page.querySelectorAll('img[src=""]')].map(
      ({ outerHTML }) => `${name}: ${outerHTML}`,
    );
  });
  expect(broken).toEqual([]);
});

test('the contents list every page', () => {
  const listed = chapters().flatMap(({ pages }) => pages.map(({ name }) => name));
  expect([CONTENTS, ...listed].sort()).toEqual([...PAGES.keys()].sort());
});

test('every screen and tab has its page', () => {
  const current = { saved: { tool: { language: 'instruction' } } };
  const places = [
    ...Object.keys(SCREENS).flatMap((screen) => (screen === 'manual' ? [] : { screen })),
    ...TABS.map((tab) => ({ screen: 'tools', tab, current })),
  ];
  expect(places.filter((place) => !PAGES.has(manualPageOf(place)))).toEqual([]);
});
