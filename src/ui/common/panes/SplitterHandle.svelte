<script lang="ts">
  import { saveSize, showSavedSizes, showSize, type Pane } from './sizes.ts';

  const HANDLES = {
    sidebar: { label: 'Resize the sidebar', edge: 'right' },
    try: { label: 'Resize Try it', edge: 'left' },
    arguments: { label: 'Resize the form', edge: 'bottom' },
    files: { label: 'Resize the file tree', edge: 'right' },
  } as const;
  const STEP = 16;
  const LARGE_STEP = 80;
  /** The pane's style cuts these down to its limits. */
  const [SMALLEST, LARGEST] = [1, 100_000];

  const { pane }: { pane: Pane } = $props();
  const { label, edge } = $derived(HANDLES[pane]);
  const isHeight = $derived(edge === 'bottom');
  const direction = $derived(edge === 'left' ? -1 : 1);
  const id = $derived(`${pane}-pane`);
  let percent = $state(0);
  let drag = $state.raw<{ from: number; size: number; hasMoved?: boolean }>();

  const element = (): HTMLElement | null => document.getElementById(id);
  const sizeOf = (box: HTMLElement | null | undefined): number =>
    (isHeight ? box?.offsetHeight : box?.offsetWidth) ?? 0;
  const positionOf = (event: PointerEvent): number => (isHeight ? event.clientY : event.clientX);

  $effect(() => {
    const [box, parent] = [element(), element()?.parentElement];
    const observer = new ResizeObserver(
      () => (percent = Math.round((100 * sizeOf(box)) / (sizeOf(parent) || 1))),
    );
    for (const each of [box, parent]) if (each) observer.observe(each);
    return () => observer.disconnect();
  });

  /** Keeps the size that the pane took, so that a larger window does not reveal how far the pointer went. */
  function resizeTo(pixels: number): void {
    showSize(pane, Math.max(SMALLEST, pixels));
    saveSize(pane, sizeOf(element()));
  }

  function startDrag(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (event.button !== 0) return;
    // No text is selected on the way, and the editor keeps the focus.
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    drag = { from: positionOf(event), size: sizeOf(element()) };
  }

  function moveDrag(event: PointerEvent): void {
    if (!drag || (!drag.hasMoved && positionOf(event) === drag.from)) return;
    drag.hasMoved = true;
    showSize(pane, Math.max(SMALLEST, drag.size + direction * (positionOf(event) - drag.from)));
  }

  function endDrag(): void {
    if (drag?.hasMoved) saveSize(pane, sizeOf(element()));
    drag = undefined;
  }

  function cancelDrag(): void {
    drag = undefined;
    showSavedSizes();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const size = sizeOf(element());
    const step = direction * (event.shiftKey ? LARGE_STEP : STEP);
    const sizes: Record<string, number | undefined> = {
      [isHeight ? 'ArrowUp' : 'ArrowLeft']: size - step,
      [isHeight ? 'ArrowDown' : 'ArrowRight']: size + step,
      Home: SMALLEST,
      End: LARGEST,
    };
    const wanted = sizes[event.key];
    if (wanted !== undefined) resizeTo(wanted);
    else if (event.key === 'Enter') saveSize(pane);
    else return;
    event.preventDefault();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (A separator that takes the focus is a control.) -->
<div
  class={[edge, { dragging: drag }]}
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-controls={id}
  aria-orientation={isHeight ? 'horizontal' : 'vertical'}
  aria-valuenow={percent}
  onpointerdown={startDrag}
  onpointermove={moveDrag}
  onpointerup={endDrag}
  onpointercancel={cancelDrag}
  ondblclick={() => saveSize(pane)}
  {onkeydown}
></div>

<style>
  div {
    position: absolute;
    z-index: 3;
    box-sizing: content-box;
    background-clip: content-box;
    outline: none;
    touch-action: none;
    /* More to grab than is drawn, on the side that has no scroll bar. */
    --reach: 5px;
  }

  .left,
  .right {
    top: 0;
    bottom: 0;
    width: 3px;
    padding-right: var(--reach);
    cursor: col-resize;
  }

  .left {
    left: -2px;
  }

  .right {
    left: calc(100% - 1px);
  }

  .bottom {
    top: calc(100% - 1px);
    right: 0;
    left: 0;
    height: 3px;
    padding-bottom: var(--reach);
    cursor: row-resize;
  }

  div:hover,
  div:focus-visible,
  .dragging {
    background-color: var(--accent);
  }

  /* A pointer that only crosses it lights nothing. */
  div:hover:not(.dragging) {
    transition: background-color 0.1s 0.2s;
  }

  @media (pointer: coarse) {
    div {
      --reach: 12px;
    }
  }

  @media (forced-colors: active) {
    div:focus-visible {
      outline: 2px solid;
    }
  }

  @media (width < 800px) {
    div {
      display: none;
    }
  }
</style>
