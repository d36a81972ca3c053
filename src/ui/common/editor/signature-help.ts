import { StateEffect, StateField, type Extension } from '@codemirror/state';
import {
  ViewPlugin,
  keymap,
  showTooltip,
  type EditorView,
  type Tooltip,
  type ViewUpdate,
} from '@codemirror/view';
import type { Signature } from '../../../language/types.ts';
import { descriptionView } from './description-view.ts';
import type { AskAbout } from './types.ts';

/** While it shows, it follows the cursor once that rests. */
const FOLLOW_MS = 150;

const setTooltip = StateEffect.define<Tooltip | null>();

const shown = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, changes, docChanged }) {
    const set = effects.find((effect) => effect.is(setTooltip));
    if (set) return set.value;
    return tooltip && docChanged ? { ...tooltip, pos: changes.mapPos(tooltip.pos) } : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

/** Shows the parameters of the call that is being typed. */
export function signatureHelp(ask: AskAbout): Extension {
  const plugin = ViewPlugin.define((view) => new Follower(view, ask), {
    eventObservers: {
      blur() {
        this.close();
      },
      // Not a key binding, since the same Escape closes the completions too.
      keydown({ key }) {
        if (key === 'Escape') this.close();
      },
    },
  });
  const keys = keymap.of([
    { key: 'Mod-Shift-Space', run: (view) => view.plugin(plugin)?.follow(0) ?? false },
  ]);
  return [shown, plugin, keys];
}

class Follower {
  readonly #view: EditorView;
  readonly #ask: AskAbout;
  #asking: AbortController | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(view: EditorView, ask: AskAbout) {
    this.#view = view;
    this.#ask = ask;
  }

  update({ state, transactions, docChanged, selectionSet }: ViewUpdate): void {
    if (!docChanged && !selectionSet) return;
    const { head } = state.selection.main;
    const isTyped = transactions.some((transaction) => transaction.isUserEvent('input.type'));
    if (isTyped && /[(,]/.test(state.sliceDoc(head - 1, head))) this.follow(0);
    else if (this.#asking) this.follow(FOLLOW_MS);
  }

  follow(delayMs: number): true {
    this.destroy();
    const { signal } = (this.#asking = new AbortController());
    this.#timer = setTimeout(() => void this.#show(signal), delayMs);
    return true;
  }

  close(): void {
    this.destroy();
    const wasShown = this.#view.state.field(shown) !== null;
    // The editor can lose the focus in the middle of an update.
    if (wasShown) queueMicrotask(() => this.#view.dispatch({ effects: setTooltip.of(null) }));
  }

  destroy(): void {
    clearTimeout(this.#timer);
    this.#asking?.abort();
    this.#asking = undefined;
  }

  async #show(signal: AbortSignal): Promise<void> {
    const { state } = this.#view;
    const { head } = state.selection.main;
    const signature = await this.#ask(state, 'signature', [head], signal);
    if (signal.aborted) return;
    if (!signature) return this.close();
    this.#view.dispatch({ effects: setTooltip.of(tooltipOf(signature, head)) });
  }
}

function tooltipOf(
  { parameter = { from: 0, to: 0 }, overloads, ...description }: Signature,
  pos: number,
): Tooltip {
  const others = overloads > 1 ? `  (+${overloads - 1} more)` : '';
  return {
    pos,
    above: true,
    create({ state }) {
      const dom = descriptionView(state, { ...description, code: description.code + others }, parameter);
      dom.classList.add('cm-signature');
      return { dom };
    },
  };
}
