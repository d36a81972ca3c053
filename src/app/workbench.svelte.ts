import { keepCodeEdit, takeCodeEdits } from '../storage/pending-code-edit.ts';
import { readPreference, writePreference } from '../storage/preferences.ts';
import type { StoredTool } from '../storage/records.ts';
import type { ProjectFiles } from './files/project-files.svelte.ts';
import type { Notices } from './notices.svelte.ts';
import { OpenTool, type ToolServices } from './open-tool/open-tool.svelte.ts';
import { Router, TABS, fileHref, toolHref, type Route, type ScreenName, type Tab } from './router.svelte.ts';
import type { Collection } from './store/collection.svelte.ts';
import { SavedDraft } from './store/saved-draft.svelte.ts';

interface Services extends ToolServices {
  tools: Collection<StoredTool>;
  files: ProjectFiles;
  notices: Notices;
  closed: AbortSignal;
}

/** So that going back to a tool finds its result still there. */
const KEPT_OPEN = 6;

/** Which screen and tool are shown, following the route, and the tools that are open behind them. */
export class Workbench {
  /** The tool of the route or, on another screen, the one to go back to. */
  toolId = $state<string>();
  /** Set when this browser does not have that tool, or cannot read it. */
  missingId = $state<string>();
  /** Below 800 px one pane shows at a time. */
  pane = $state<'list' | 'edit' | 'try'>(location.hash ? 'edit' : 'try');
  /** A line that the open file's editor is to move to. It clears this once it has. */
  fileLineToShow = $state<number>();
  /** Most recent first. One that is in use is never dropped. */
  opened = $state.raw<OpenTool[]>([]);
  readonly #router: Router;
  readonly #services: Services;

  constructor(services: Services) {
    this.#services = services;
    this.#router = new Router(() => void this.followRoute(), services.closed);
    addEventListener('pagehide', () => this.#keepCodeEdits(), { signal: services.closed });
  }

  /** Derived, so that opening another item does not count as a new screen. */
  readonly screen: ScreenName = $derived(this.route.screen);
  /** Absent while it loads, so that no command can reach the tool before it. */
  readonly current: OpenTool | undefined = $derived(this.#find(this.toolId));

  get route(): Route {
    return this.#router.route;
  }

  get itemId(): string | undefined {
    return this.route.itemId;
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
    return TABS.find((tab) => tab === this.route.part) ?? 'code';
  }

  set tab(tab: Tab) {
    if (this.screen === 'tools' && this.toolId !== undefined)
      this.go(toolHref(this.toolId, tab), { replace: true });
  }

  openFile(path: string, line?: number): void {
    this.go(fileHref(path));
    this.fileLineToShow = line;
  }

  /** Resolves once the tool is the current one. */
  open(id: string): Promise<void> {
    this.go(toolHref(id));
    return this.followRoute();
  }

  /** Forgets tools that are gone, and moves on if one of them was on screen. */
  close(ids: string[]): void {
    const closing = this.opened.filter(({ saved }) => ids.includes(saved.id));
    for (const tool of closing) {
      tool.close();
      tool.saved.discardEdits();
    }
    this.#keepOpen(this.opened.filter((tool) => !closing.includes(tool)));
    if (!ids.includes(this.toolId ?? '')) return;
    if (this.screen === 'tools') this.#router.go('#/', { replace: true });
    else void this.followRoute();
  }

  /** The route takes effect at once. This resolves when its tool has been read too. */
  async followRoute(): Promise<void> {
    const routed = this.screen === 'tools' ? this.itemId : undefined;
    const id = (this.toolId = routed ?? this.#defaultId());
    this.missingId = undefined;
    if (id === undefined) return;
    if (this.screen === 'tools' && routed === undefined) this.#router.go(toolHref(id), { replace: true });

    let tool: OpenTool | undefined;
    await this.#services.notices.attempt('open the tool', async () => (tool = await this.load(id)));
    if (id !== this.toolId) return;
    if (tool) writePreference('last-tool', id);
    else this.missingId = id;
  }

  /** Opens a tool, without showing it. */
  async load(id: string): Promise<OpenTool | undefined> {
    const entry = this.#find(id) ? undefined : await this.#services.tools.open(id);
    const tool =
      this.#find(id) ?? (entry && new OpenTool(new SavedDraft(entry, this.#services.files), this.#services));
    if (!tool) return undefined;
    const recent = [tool, ...this.opened.filter((other) => other !== tool)];
    this.#keepOpen(
      recent.filter((each, index) => index < KEPT_OPEN || each.isInUse || each === this.current),
    );
    return tool;
  }

  /** Lets tools follow the edits of their code that a reload interrupted. Those of files become `unfollowed`. */
  async resumeCodeEdits(): Promise<void> {
    const { files } = this.#services;
    for (const edit of takeCodeEdits()) {
      if (files.view.find(edit.key)?.content === edit.after) files.noteEdit(edit.key, edit.before);
      else await (await this.load(edit.key))?.resumeEdit(edit);
    }
  }

  #keepCodeEdits(): void {
    for (const { unfollowedEdit } of this.opened) if (unfollowedEdit) keepCodeEdit(unfollowedEdit);
    const { files } = this.#services;
    for (const [key, before] of files.beforeEdits) {
      const after = files.view.find(key)?.content;
      if (typeof after === 'string' && files.unfollowed.has(key)) keepCodeEdit({ key, before, after });
    }
  }

  #find(id: string | undefined): OpenTool | undefined {
    return this.opened.find(({ saved }) => saved.id === id);
  }

  #keepOpen(tools: OpenTool[]): void {
    for (const tool of this.opened) if (!tools.includes(tool)) this.#services.tools.release(tool.saved.id);
    this.opened = tools;
  }

  #defaultId(): string | undefined {
    const { library } = this.#services;
    const remembered = [
      this.toolId,
      readPreference('last-tool'),
      ...this.opened.map(({ saved }) => saved.id),
    ];
    return remembered.find((id) => library.find(id)) ?? library.all[0]?.id;
  }
}
