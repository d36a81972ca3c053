<script lang="ts">
  import { tick } from 'svelte';
  import { getApp } from '../common/context.ts';
  import { showModal } from '../common/modal.svelte.ts';
  import { shortcutLabel } from '../common/shortcut.ts';
  import { choicesFor, type Choice } from './palette.ts';

  const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

  const app = getApp();
  const { workspace } = app;
  const id = $props.id();
  let query = $state('');
  let active = $state(0);
  let manual = $state.raw<typeof import('../../features/manual/pages.ts')>();
  const choices = $derived(choicesFor(query, workspace, app.commands, manual?.searchManual));

  // Commands and tools are found without it.
  import('../../features/manual/pages.ts').then(
    (loaded) => (manual = loaded),
    () => undefined,
  );

  const close = (): void => void (workspace.dialog = undefined);

  /** The choice runs once the focus is back where it was, so that it can move it, or a dialog return it. */
  async function choose(choice: Choice | undefined): Promise<void> {
    if (!choice) return;
    close();
    await tick();
    queueMicrotask(() => choice.run());
  }

  function move(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (event.isComposing || (step === undefined && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step === undefined) void choose(choices[active]);
    else active = (active + step + choices.length) % choices.length || 0;
  }

  $effect(() => document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' }));
</script>

<dialog
  {@attach showModal}
  class="modal"
  aria-label="Command palette"
  onclose={close}
  onclick={({ target, currentTarget }) => target === currentTarget && close()}
>
  <input
    role="combobox"
    aria-label="Command or tool"
    aria-expanded={choices.length > 0}
    aria-controls={id}
    aria-activedescendant={choices.length > 0 ? `${id}-${active}` : undefined}
    placeholder="Search commands, tools and the manual"
    autocomplete="off"
    spellcheck="false"
    bind:value={query}
    oninput={() => (active = 0)}
    onkeydown={move}
  />
  <div {id} role="listbox" aria-label="Matches" hidden={choices.length === 0}>
    {#each choices as choice, index (index)}
      <button
        id="{id}-{index}"
        role="option"
        tabindex="-1"
        aria-selected={index === active}
        onpointermove={() => (active = index)}
        onclick={() => choose(choice)}
      >
        <span class="group">{choice.group}</span>
        <span class="truncate">{choice.label}</span>
        <span class="hint" aria-hidden="true">{shortcutLabel(choice)}</span>
      </button>
    {/each}
  </div>
  <p class="hint" role="status">{choices.length === 0 ? 'Nothing matches these words.' : ''}</p>
</dialog>

<style>
  dialog {
    width: 34rem;
    max-height: min(28rem, 80dvh);
    margin-top: 12dvh;
  }

  input {
    padding: 0.75rem 1rem;
    border: 0;
    border-bottom: 1px solid var(--line);
    outline: 0;
    background: none;
    font-size: 1rem;
  }

  [role='listbox'] {
    padding: 0.375rem;
    overflow: auto;
    scroll-padding: 0.375rem;
  }

  button {
    display: grid;
    grid-template-columns: 4.5rem minmax(0, 1fr) auto;
    align-items: center;
    gap: 0.5rem;
    width: 100%;
    height: var(--control-height);
    padding: 0 0.625rem;
    border-radius: var(--radius);
    text-align: left;
  }

  [aria-selected='true'] {
    background: var(--accent-soft);
  }

  .group {
    color: var(--text-muted);
  }

  p:not(:empty) {
    padding: 1rem;
  }
</style>
