import type { Change } from '../storage/connection.ts';
import { readPreference, writePreference } from '../storage/preferences.ts';
import type { ToolStore } from '../storage/tool-store.ts';
import { OpenTool, type ToolServices } from './open-tool/open-tool.svelte.ts';
import { Router, hrefOf, type ScreenName, type Tab } from './router.svelte.ts';
import { SavedDraft } from './store/saved-draft.svelte.ts';

interface Services extends ToolServices {
  attempt(what: string, action: () => unknown): Promise<void>;
}

/** So that going back to a tool finds its result still there. */
const KEPT_OPEN = 5;

/** Which tool is on screen, following the route, and the tools that are open behind it. */
export class Workbench {
  current = $state.raw<OpenTool>();
  /** The tool that should be on screen, if this browser does not have it or cannot read it. */
  missingId = $state<string>();
  /** Below 800 px one pane shows at a time. */
  pane = $state<'list' | 'edit' | 'try'>(location.hash ? 'edit' : 'try');
  /** Most recent first. One with unsaved edits is never dropped. */
  opened = $state.raw<OpenTool[]>([]);
  readonly #router: Router;
  readonly #store: ToolStore;
  readonly #services: Services;

  constructor(store: ToolStore, services: Services) {
    this.#store = store;
    this.#services = services;
    this.#router = new Router(() => void this.followRoute());
  }

  /** Derived, so that opening another item does not count as a new screen. */
  readonly screen: ScreenName = $derived.by(() => this.#router.route.screen);

  get itemId(): string | undefined {
    return this.#router.route.itemId;
  }

  go(href: string, options?: { replace?: boolean }): void {
    this.pane = 'edit';
    this.#router.go(href, options);
  }

  /** On another screen, the tool's panes lead back to the tool. */
  showPane(pane: Workbench['pane']): void {
    this.pane = pane;
    if (pane !== 'list' && this.screen !== 'tools') this.#router.go('#/');
  }

  get tab(): Tab {
    return this.#router.route.tab;
  }

  set tab(tab: Tab) {
    if (this.current) this.#router.go(hrefOf(this.current.saved.id, tab), { replace: true });
    this.pane = 'edit';
  }

  /** Resolves once the tool is the current one. */
  open(id: string): Promise<void> {
    this.pane = 'edit';
    this.#router.go(hrefOf(id));
    return this.followRoute();
  }

  /** Forgets tools that are gone, and moves on if one of them was on screen. */
  close(ids: string[]): void {
    const closing = this.opened.filter(({ saved }) => ids.includes(saved.id));
    for (const { saved, tryIt, table } of closing) {
      saved.discardEdits();
      tryIt.stop();
      table?.stop();
    }
    this.opened = this.opened.filter((tool) => !closing.includes(tool));
    if (!this.current || !closing.includes(this.current)) return;
    if (this.screen === 'tools') this.#router.go('#/', { replace: true });
    else void this.followRoute();
  }

  followRoute(): Promise<void> {
    return this.#services.attempt('open the tool', () => this.#showRouted());
  }

  async #showRouted(): Promise<void> {
    const { toolId } = this.#router.route;
    const id = toolId ?? this.#defaultId();
    const tool = id === undefined ? undefined : await this.load(id);
    if (this.#router.route.toolId !== toolId) return;

    this.current = tool;
    this.missingId = tool ? undefined : id;
    if (!tool) return;
    const others = this.opened.filter((other) => other !== tool);
    const isInUse = ({ saved, tryIt, table }: OpenTool): boolean =>
      saved.hasUnsavedEdits || tryIt.isRunning || Boolean(table?.input.text || table?.results);
    this.opened = [tool, ...others.filter((other, index) => index < KEPT_OPEN || isInUse(other))];
    writePreference('last-tool', tool.saved.id);
    if (toolId === undefined && this.screen === 'tools')
      this.#router.go(hrefOf(tool.saved.id), { replace: true });
  }

  #defaultId(): string | undefined {
    const remembered = [readPreference('last-tool'), ...this.opened.map(({ saved }) => saved.id)];
    return remembered.find((id) => this.#services.library.find(id)) ?? this.#services.library.all[0]?.id;
  }

  /** The tool as it is being edited, without showing it. */
  async load(id: string): Promise<OpenTool | undefined> {
    const alreadyOpen = (): OpenTool | undefined => this.opened.find(({ saved }) => saved.id === id);
    const stored = alreadyOpen() ? undefined : await this.#store.get(id);
    return alreadyOpen() ?? (stored && new OpenTool(new SavedDraft(stored, this.#store), this.#services));
  }

  takeChange({ written, deleted }: Change): void {
    const ids = new Set([...written.map(({ id }) => id), ...deleted]);
    for (const { saved } of this.opened)
      if (ids.has(saved.id)) void this.#services.attempt('read the tool', () => saved.refresh());
    if (!this.current && written.length > 0) void this.followRoute();
  }
}
