<script lang="ts">
  import { countOf } from '../../app/notices.svelte.ts';
  import type { StoredMemory } from '../../storage/types.ts';
  import type { StoreScope } from '../../tool/types.ts';
  import { getApp } from '../../ui/common/context.ts';
  import { SCOPES } from '../../ui/common/scopes.ts';
  import Section from '../../ui/common/Section.svelte';
  import SelectField from '../../ui/common/SelectField.svelte';
  import TextField from '../../ui/common/TextField.svelte';
  import { keyOf, MemoryBrowser } from './memory-browser.svelte.ts';
  import MemoryStore from './MemoryStore.svelte';

  const { workspace } = getApp();
  const browser = new MemoryBrowser(workspace);
  let name = $state('');
  let scope = $state<StoreScope>('session');

  $effect(() => browser.watch());

  function add(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    void workspace.attempt('add the store', () => browser.add(name.trim(), scope));
    name = '';
    event.currentTarget.querySelector('input')?.focus();
  }

  function askToClear(stores: StoredMemory[]): void {
    const title = `Clear ${stores.length === 1 ? (stores[0]?.name ?? '') : countOf(stores.length, 'store')}?`;
    workspace.confirm(title, 'This deletes the stored data, and cannot be undone.', () =>
      browser.clear(stores),
    );
  }
</script>

<Section
  title="Memory stores"
  hint="Tools keep data here with memory.set_content. Session stores last until you start a new session. User stores belong to the user_id in the metadata."
>
  {#each browser.stores as store (keyOf(store))}
    <MemoryStore {store} {browser} onclear={() => askToClear([store])} />
  {/each}
  <form class="card controls" aria-label="New store" onsubmit={add}>
    <TextField
      label="Name"
      value={name}
      problem={name === 'sessionMeta' ? 'That store is read-only.' : undefined}
      oninput={(text) => (name = text)}
    />
    <SelectField label="Scope" value={scope} options={SCOPES} onchange={(chosen) => (scope = chosen)} />
    <button class="button" disabled={!name.trim() || name === 'sessionMeta'}>Add store</button>
  </form>
  {#if browser.stores.length > 1}
    <button class="button" onclick={() => askToClear(browser.stores)}>Clear all stores…</button>
  {/if}
</Section>
