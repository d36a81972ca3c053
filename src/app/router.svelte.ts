export const TABS = ['code', 'inputs', 'output', 'tests', 'access', 'settings', 'history'] as const;
export type Tab = (typeof TABS)[number];

const SCREENS = ['playground', 'procedures', 'evaluations', 'traces', 'data', 'models', 'share'] as const;
export type OtherScreen = (typeof SCREENS)[number];
export type ScreenName = 'tools' | OtherScreen;

/** The screens that a person can go to, in the order of the sidebar. */
export const SCREEN_LABELS = [
  ['tools', 'Tools'],
  ['playground', 'Playground'],
  ['procedures', 'Procedures'],
  ['evaluations', 'Evaluations'],
  ['traces', 'Traces'],
  ['models', 'Models'],
  ['data', 'Data'],
] as const;

export interface Route {
  screen: ScreenName;
  toolId: string | undefined;
  tab: Tab;
  /** What is open on another screen than the tools', such as a trace. */
  itemId: string | undefined;
}

export function screenHref(screen: ScreenName, itemId?: string | number): string {
  if (screen === 'tools') return '#/';
  return itemId === undefined ? `#/${screen}` : `#/${screen}/${itemId}`;
}

export function hrefOf(toolId: string, tab: Tab = 'code'): string {
  return tab === 'code' ? `#/tools/${toolId}` : `#/tools/${toolId}/${tab}`;
}

function readHash(): Route {
  const [, first, id, tab] = location.hash.split('/');
  const screen = SCREENS.find((name) => name === first) ?? 'tools';
  return {
    screen,
    toolId: (first === 'tools' && id) || undefined,
    tab: TABS.find((known) => known === tab) ?? 'code',
    itemId: (screen !== 'tools' && id) || undefined,
  };
}

/** Routes live in the hash, so that reload, Back and links work on a static host under any path. */
export class Router {
  route = $state.raw(readHash());
  #hash = location.hash;
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    addEventListener('hashchange', () => this.#read());
  }

  go(href: string, { replace = false } = {}): void {
    // The browser tells of a followed link a moment later, and a late correction must not undo it.
    if (replace && location.hash !== this.#hash) return;
    if (replace || href === location.hash) history.replaceState(null, '', href);
    else history.pushState(null, '', href);
    this.#read();
  }

  #read(): void {
    this.#hash = location.hash;
    this.route = readHash();
    this.#onChange();
  }
}
