export const TABS = ['code', 'inputs', 'output', 'access', 'settings', 'history'] as const;
export type Tab = (typeof TABS)[number];

export type ScreenName = 'tools' | 'traces' | 'data';

export interface Route {
  screen: ScreenName;
  toolId: string | undefined;
  tab: Tab;
}

export function hrefOf(toolId: string, tab: Tab = 'code'): string {
  return tab === 'code' ? `#/tools/${toolId}` : `#/tools/${toolId}/${tab}`;
}

function readHash(): Route {
  const [, toolId, tab] = /^#\/tools\/([^/]+)(?:\/([^/]+))?/.exec(location.hash) ?? [];
  const screen = (['traces', 'data'] as const).find((name) => location.hash === `#/${name}`) ?? 'tools';
  return { screen, toolId, tab: TABS.find((known) => known === tab) ?? 'code' };
}

/** Routes live in the hash, so that reload, Back and links work on a static host under any path. */
export class Router {
  route = $state.raw(readHash());
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    addEventListener('hashchange', () => this.#read());
  }

  go(href: string, { replace = false } = {}): void {
    if (replace || href === location.hash) history.replaceState(null, '', href);
    else history.pushState(null, '', href);
    this.#read();
  }

  #read(): void {
    this.route = readHash();
    this.#onChange();
  }
}
