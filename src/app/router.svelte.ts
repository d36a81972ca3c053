export const TABS = ['code', 'inputs', 'output', 'tests', 'access', 'settings', 'history'] as const;
export type Tab = (typeof TABS)[number];

const SCREEN_NAMES = [
  'tools',
  'project',
  'files',
  'playground',
  'procedures',
  'evaluations',
  'traces',
  'models',
  'data',
  'settings',
  'manual',
  'share',
] as const;
export type ScreenName = (typeof SCREEN_NAMES)[number];

export interface Route {
  screen: ScreenName;
  /** What is open on the screen, such as a tool or a trace. */
  itemId: string | undefined;
  /** A tool's tab, or a section of the manual. */
  part: string | undefined;
}

export function screenHref(screen: ScreenName, itemId?: string | number): string {
  if (itemId !== undefined) return `#/${screen}/${itemId}`;
  return screen === 'tools' ? '#/' : `#/${screen}`;
}

export function toolHref(toolId: string, tab: Tab = 'code'): string {
  return tab === 'code' ? `#/tools/${toolId}` : `#/tools/${toolId}/${tab}`;
}

export function fileHref(path: string): string {
  return screenHref('files', encodeURIComponent(path));
}

export function manualHref(page?: string, anchor?: string): string {
  return screenHref('manual', page) + (anchor ? `/${anchor}` : '');
}

function routeOf(hash: string): Route {
  const [, first, id, part] = hash.split('/');
  const screen = SCREEN_NAMES.find((name) => name === first);
  return {
    screen: screen ?? 'tools',
    itemId: (screen && id) || undefined,
    part,
  };
}

/** Routes live in the hash, so that reload, Back and links work on a static host under any path. */
export class Router {
  route = $state.raw(routeOf(location.hash));
  readonly #onChange: () => void;

  constructor(onChange: () => void, signal: AbortSignal) {
    this.#onChange = onChange;
    // It comes as the URL changes. `hashchange` comes a task later, when a correction could have undone the link.
    addEventListener('popstate', () => this.#read(), { signal });
  }

  go(href: string, { replace = false } = {}): void {
    if (replace || href === location.hash) history.replaceState(null, '', href);
    else history.pushState(null, '', href);
    this.#read();
  }

  #read(): void {
    this.route = routeOf(location.hash);
    this.#onChange();
  }
}
