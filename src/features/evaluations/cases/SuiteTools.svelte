<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { toolHref } from '../../../app/router.svelte.ts';
  import { getApp } from '../../../ui/common/context.ts';
  import Dialog from '../../../ui/common/Dialog.svelte';
  import type { OpenSuite } from '../open-suite.svelte.ts';

  const MAX_LISTED = 100;

  const { open }: { open: OpenSuite } = $props();
  const { library } = getApp().workspace;
  const { tools } = $derived(open.suite);
  let isChoosing = $state(false);
  let query = $state('');
  let chooseButton = $state<HTMLElement>();

  const matches = $derived(
    library.all.filter(
      ({ name, status }) => status !== 'archived' && name.toLowerCase().includes(query.trim().toLowerCase()),
    ),
  );

  function offerMatches(areOffered: boolean): void {
    const names = new Set(matches.map(({ name }) => name));
    open.edit({
      tools: areOffered ? [...new Set([...tools, ...names])] : tools.filter((name) => !names.has(name)),
    });
  }

  function offer(name: string, isOffered: boolean): void {
    open.edit({ tools: isOffered ? [...tools, name] : tools.filter((other) => other !== name) });
    if (!isChoosing) chooseButton?.focus();
  }
</script>

<div class="controls" role="group" aria-label="Tools of the suite">
  {#each tools as name (name)}
    {const summary = $derived(library.find(library.idNamed(name)))}
    <span class="chip">
      {#if summary}
        <a class="code truncate" href={toolHref(summary.id)}>{name}</a>
        {#if summary.status === 'archived'}<span class="pill caution">Archived</span>{/if}
      {:else}
        <span class="code truncate">{name}</span><span class="pill caution">Missing</span>
      {/if}
      <button class="button quiet icon small" aria-label="Remove {name}" onclick={() => offer(name, false)}>
        <X size={13} />
      </button>
    </span>
  {/each}
  <button bind:this={chooseButton} class="button" onclick={() => (isChoosing = true)}>Choose tools…</button>
</div>

{#if isChoosing}
  <Dialog
    title="Tools that the model is offered"
    width="28rem"
    cancelLabel="Done"
    onclose={() => (isChoosing = false)}
  >
    <input
      class="input"
      type="search"
      aria-label="Search by name"
      placeholder="Search by name"
      bind:value={query}
    />
    <div class="controls">
      <button class="button small" onclick={() => offerMatches(true)}>Select all</button>
      <button class="button small" onclick={() => offerMatches(false)}>Select none</button>
    </div>
    <div class="choices">
      {#each matches.slice(0, MAX_LISTED) as { id, name } (id)}
        <label class="checkbox code">
          <input type="checkbox" bind:checked={() => tools.includes(name), (isOn) => offer(name, isOn)} />
          {name}
        </label>
      {:else}
        <p class="hint">No tool matches. Shorten the search, or make a tool first.</p>
      {/each}
      {#if matches.length > MAX_LISTED}<p class="hint">Search to see the others.</p>{/if}
    </div>
  </Dialog>
{/if}

<style>
  .controls {
    gap: 0.375rem;
  }

  .chip {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    max-width: 100%;
    height: var(--control-height);
    padding: 0 0.2rem 0 0.625rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }

  a:not(:hover) {
    text-decoration: none;
  }

  .choices {
    max-height: 18rem;
    overflow: auto;
  }
</style>
