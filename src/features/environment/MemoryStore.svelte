<script lang="ts">
  import { untrack } from 'svelte';
  import { formatJson } from '../../schema/json.ts';
  import { byteLength } from '../../schema/limits.ts';
  import type { StoredMemory } from '../../storage/types.ts';
  import { getApp } from '../../ui/common/context.ts';
  import Editor from '../../ui/common/editor/Editor.svelte';
  import { formatBytes } from '../../ui/common/format.ts';
  import { SCOPES } from '../../ui/common/scopes.ts';
  import { keyOf, type MemoryBrowser } from './memory-browser.svelte.ts';

  const { store, browser, onclear }: { store: StoredMemory; browser: MemoryBrowser; onclear: () => void } =
    $props();
  const { workspace } = getApp();
  const key = $derived(keyOf(store));
  /** Saved only on request, since tools write to the store too. */
  const typed = $derived(
    JSON.parse(workspace.typed.get(key) || 'null') as { text: string; over: StoredMemory } | null,
  );
  let isOpen = $state(untrack(() => typed !== null));
  let problem = $state<string>();

  async function save(): Promise<void> {
    problem = typed ? await browser.save(typed.over, typed.text) : undefined;
    if (!problem) discard();
  }

  function discard(): void {
    workspace.typed.set(key, '');
    problem = undefined;
  }
</script>

<details class="card" aria-label="Store {store.name}" bind:open={isOpen}>
  <summary>
    <code>{store.name}</code>
    <span class="pill">{SCOPES[store.scope]}{store.scope === 'user' ? ` ${store.owner}` : ''}</span>
    <span class="hint">{formatBytes(byteLength(JSON.stringify(store.record)))}</span>
    {#if typed}<span class="pill caution">Not saved</span>{/if}
  </summary>
  {#if isOpen}
    <div class="record">
      <Editor
        label="Record of {store.name}"
        documentId="memory"
        language="json"
        value={typed?.text ?? formatJson(store.record)}
        onchange={(text) => workspace.typed.set(key, JSON.stringify({ text, over: typed?.over ?? store }))}
      />
    </div>
    <div class="controls">
      <button
        class="button primary"
        disabled={!typed}
        onclick={() => workspace.attempt('save the store', save)}
      >
        Save
      </button>
      {#if typed}<button class="button" onclick={discard}>Discard the edit</button>{/if}
      <button class="button" onclick={onclear}>Clear…</button>
      {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
    </div>
  {/if}
</details>

<style>
  details:not([open]) {
    padding-bottom: 0.5rem;
  }

  summary {
    overflow-wrap: anywhere;
  }

  .record {
    display: flex;
    height: 12rem;
    margin: 0.5rem 0;
    border: 1px solid var(--line);
  }
</style>
