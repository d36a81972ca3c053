<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { VList, type VListHandle } from '../../ui/common/virtual-list.ts';
  import { toolHref } from '../../app/router.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import LanguageBadge from '../../ui/common/LanguageBadge.svelte';
  import TestMark from '../../ui/common/TestMark.svelte';

  const PAGE_ROWS = 10;
  const STEPS: Record<string, number> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -PAGE_ROWS,
    PageDown: PAGE_ROWS,
    Home: -Infinity,
    End: Infinity,
  };

  const { library, workbench, files } = getApp().workspace;
  const currentId = $derived(workbench.toolId);
  const currentIndex = $derived(library.matches.findIndex(({ id }) => id === currentId));
  let list = $state<VListHandle>();
  let container = $state<HTMLElement>();

  // The list is one stop for Tab, and the arrow keys move within it.
  let wantedStop = $derived(currentIndex);
  const tabStop = $derived(Math.max(0, Math.min(wantedStop, library.matches.length - 1)));

  $effect(() => {
    const index = library.query ? 0 : Math.max(0, currentIndex);
    const shown = list;
    untrack(() => shown?.scrollToIndex(index, { align: 'nearest' }));
  });

  export function focusRow(index: number): void {
    wantedStop = index;
    list?.scrollToIndex(tabStop, { align: 'nearest' });
    void tick().then(() =>
      container?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true }),
    );
  }

  function move(event: KeyboardEvent, index: number): void {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    focusRow(index + step);
  }
</script>

<nav aria-label="Tools" bind:this={container}>
  {#if library.matches.length > 0}
    <VList bind:this={list} data={library.matches} getKey={({ id }) => id} keepMounted={[tabStop]}>
      {#snippet children({ id, name, description, language, isOnServer, status, testCount, ...marks }, index)}
        {const failedTests = $derived(files.failedTestsOf(marks))}
        {const control = $derived({
          tabindex: index === tabStop ? 0 : -1,
          onkeydown: (event: KeyboardEvent) => move(event, index),
        })}
        {#snippet summary()}
          <span class="text">
            <span class="name code truncate">{name}</span>
            <span class="hint truncate">{description || 'No description'}</span>
          </span>
          {#if failedTests !== undefined}
            <TestMark
              passed={failedTests === 0}
              label={failedTests > 0 ? `${failedTests} of ${testCount} tests fail` : 'Tests pass'}
            />
          {/if}
          {#if status === 'published'}
            <span class="dot" role="img" aria-label="Published" title="Published"></span>
          {/if}
          <LanguageBadge {language} {isOnServer} />
        {/snippet}
        {#if library.isSelecting}
          <label class="row">
            <input
              type="checkbox"
              {...control}
              bind:checked={() => library.checked.has(id), (checked) => library.setChecked([id], checked)}
            />
            {@render summary()}
          </label>
        {:else}
          <a
            class="row"
            href={toolHref(id)}
            aria-current={id === currentId && workbench.screen === 'tools' && 'page'}
            {...control}
            onclick={() => (workbench.pane = 'edit')}
          >
            {@render summary()}
          </a>
        {/if}
      {/snippet}
    </VList>
  {:else if library.all.length > 0}
    <EmptyState
      title="No tool matches"
      text="Search looks at names, descriptions, languages and code, among tools of the chosen status."
    >
      <button class="button" onclick={() => library.showAll()}>Clear the filters</button>
    </EmptyState>
  {:else}
    <EmptyState title="Nothing here yet" text="Press New to make a tool." />
  {/if}
</nav>

<style>
  nav {
    flex: 1;
    min-height: 0;
  }

  .row {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    height: 3rem;
    margin: 0 0.5rem;
    padding: 0 0.5rem;
    border-radius: var(--radius);
    outline-offset: -2px;
    color: inherit;
    text-decoration: none;
    /* The list hides a row until it is measured, and a hidden row cannot take the focus. */
    visibility: visible;
    cursor: pointer;
  }

  .row:hover {
    background: var(--surface-hover);
  }

  .row[aria-current='page'] {
    background: var(--accent-soft);
  }

  .text {
    display: grid;
    flex: 1;
    min-width: 0;
  }

  .dot {
    flex: none;
    width: 0.45rem;
    height: 0.45rem;
    border-radius: 50%;
    background: var(--accent);
  }

  .name {
    font-weight: 500;
  }
</style>
