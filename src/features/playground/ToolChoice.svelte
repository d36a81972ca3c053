<script lang="ts">
  import { countOf } from '../../app/notices.svelte.ts';
  import Checkbox from '../../ui/common/Checkbox.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Section from '../../ui/common/Section.svelte';
  import { isUsable } from './offer.ts';
  import type { OpenChat } from './open-chat.svelte.ts';

  const MOST_SHOWN = 100;
  const SEARCH_FROM = 9;

  const { open }: { open: OpenChat } = $props();
  const { library } = getApp().workspace;
  const { setup } = $derived(open);
  let query = $state('');

  const usable = $derived(library.all.filter((tool) => isUsable(tool, setup)));
  const unpublished = $derived(
    setup.usesDrafts ? [] : library.all.filter(({ status }) => status === 'draft'),
  );
  const found = $derived(
    usable.filter(({ name }) => name.toLowerCase().includes(query.trim().toLowerCase())),
  );
  const shown = $derived(found.slice(0, MOST_SHOWN));
  const offered = $derived(new Set(open.toolIds));
  const selectShown = (): void =>
    open.select(
      shown.map(({ id }) => id),
      true,
    );
</script>

<Section title="Tools" hint="{countOf(offered.size, 'tool')} offered to the model">
  <Checkbox checked={setup.usesDrafts} onchange={(usesDrafts) => open.editSetup({ usesDrafts })}>
    Use drafts, not published versions
  </Checkbox>
  {#if usable.length === 0}
    <p class="hint">
      {setup.usesDrafts ? 'Make a tool, and it is listed here.' : 'Publish a tool, or use drafts.'}
    </p>
  {:else}
    {#if usable.length >= SEARCH_FROM || query}
      <input
        class="input"
        type="search"
        aria-label="Find a tool"
        placeholder="Find a tool"
        bind:value={query}
      />
    {/if}
    <div class="card">
      {#each shown as { id, name, description, status } (id)}
        {const isBrought = $derived(open.procedureToolIds.includes(id))}
        <Checkbox
          title={description}
          disabled={isBrought}
          checked={offered.has(id)}
          onchange={(isChecked) => open.select([id], isChecked)}
        >
          <span class="code truncate">{name}</span>
          {#if isBrought}<span class="pill">Procedure</span>{/if}
          {#if status === 'draft'}<span class="pill">Not published</span>{/if}
        </Checkbox>
      {:else}
        <p class="hint">No tool matches.</p>
      {/each}
      {#if found.length > shown.length}
        <p class="hint">Search to see {countOf(found.length - shown.length, 'more tool')}.</p>
      {/if}
    </div>
    {#if unpublished.length > 0}
      <p class="hint">Not listed: {countOf(unpublished.length, 'tool')} with no published version.</p>
    {/if}
    {#if usable.length > 1}
      <div class="controls">
        <button class="button small" onclick={selectShown}>
          {shown.length < usable.length ? 'Select these' : 'Select all'}
        </button>
        <button class="button small" onclick={() => open.editSetup({ toolIds: [] })}>Select none</button>
      </div>
    {/if}
  {/if}
</Section>

<style>
  .card {
    max-height: 13.5rem;
    padding-block: 0.25rem;
    overflow: auto;
  }

  .truncate {
    flex: 1;
  }

  .controls {
    gap: 0.375rem;
  }
</style>
