<script lang="ts">
  import { closeLintPanel, openLintPanel } from '@codemirror/lint';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Command } from '../../../app/commands.ts';
  import { countOf, listOf } from '../../../app/notices.svelte.ts';
  import Menu from '../Menu.svelte';
  import { slow } from '../slow.svelte.ts';
  import type { Assistant } from './assistant.svelte.ts';

  interface Props {
    assistant: Assistant;
    isReadOnly: boolean;
    onretry: () => void;
    ondownload: (() => Promise<void>) | undefined;
  }

  const { assistant, isReadOnly, onretry, ondownload }: Props = $props();
  const { actions, errors, warnings, missingPackages } = $derived(assistant);
  const isStarting = slow(() => assistant.isActive && assistant.isLoading);
  let isDownloading = $state(false);

  const commands: Command[] = $derived([
    { label: 'Show the type', shortcut: { key: 'F1' }, isEnabled: true, run: actions.showType },
    { label: 'Go to definition', shortcut: { key: 'F12' }, isEnabled: true, run: actions.goToDefinition },
    { label: 'Rename symbol…', shortcut: { key: 'F2' }, isEnabled: !isReadOnly, run: actions.rename },
  ]);

  function toggleProblems(): void {
    const { view } = assistant;
    if (view && !closeLintPanel(view)) openLintPanel(view);
  }

  async function download(): Promise<void> {
    isDownloading = true;
    await ondownload?.();
    isDownloading = false;
  }
</script>

<div class="bar" role="group" aria-label="Editor">
  <div class="state hint">
    {#if errors + warnings > 0}
      <button class="button quiet small" title="List the problems" onclick={toggleProblems}>
        {#if errors > 0}<span class="errors"><CircleX size={14} />{countOf(errors, 'error')}</span>{/if}
        {#if warnings > 0}<span class="warnings">
            <TriangleAlert size={14} />{countOf(warnings, 'warning')}
          </span>{/if}
      </button>
    {/if}
    {#if assistant.failure}
      <span class="truncate" title={assistant.failure}>{assistant.failure}</span>
      <button class="button quiet small" onclick={onretry}>Try again</button>
    {:else if isStarting.current}
      <span class="truncate">Loading the language service…</span>
    {:else if !assistant.isLoading && errors + warnings === 0}
      <span class="truncate">No problems</span>
    {/if}
    {#if ondownload && !isReadOnly && missingPackages.length > 0}
      <button
        class="button quiet small"
        title="Download {listOf(missingPackages)}"
        disabled={isDownloading}
        onclick={download}
      >
        {isDownloading ? 'Downloading…' : 'Get package types'}
      </button>
    {/if}
  </div>
  <button
    class="button quiet small"
    title="Wrap long lines (Alt+Z)"
    aria-pressed={assistant.wrapsLines}
    onclick={actions.toggleWrapping}
  >
    Wrap
  </button>
  <button
    class="button quiet small"
    title="Format the code (Shift+Alt+F)"
    disabled={isReadOnly}
    onclick={actions.format}
  >
    Format
  </button>
  <Menu label="Code actions" class="quiet small icon" groups={[commands]}><Ellipsis size={15} /></Menu>
</div>

<style>
  .bar,
  .state,
  .errors,
  .warnings {
    display: flex;
    align-items: center;
    gap: 0.25rem;
  }

  .bar {
    padding: 0.125rem 0.375rem;
    border-top: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  .state {
    flex: 1;
    flex-wrap: wrap;
    min-width: 0;
  }

  .truncate {
    padding: 0 0.625rem;
  }

  .errors {
    color: var(--danger);
  }

  .warnings {
    color: var(--warning);
  }

  .button.quiet[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
