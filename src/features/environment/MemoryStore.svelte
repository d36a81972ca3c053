<script lang="ts">
  import { formatJson } from '../../schema/json.ts';
  import { byteLength } from '../../schema/limits.ts';
  import type { StoredMemory } from '../../storage/types.ts';
  import { getApp } from '../../ui/common/context.ts';
  import Editor from '../../ui/common/editor/Editor.svelte';
  import { formatBytes } from '../../ui/common/format.ts';
  import { SCOPES } from '../../ui/common/scopes.ts';
  import type { MemoryBrowser } from './memory-browser.svelte.ts';

  const { store, browser, onclear }: { store: StoredMemory; browser: MemoryBrowser; onclear: () => void } =
    $props();
  const { workspace } = getApp();
  let isOpen = $state(false);
  /** Saved only on request, since tools write to the store too. */
  let typed = $state.raw<{ text: string; over: StoredMemory }>();
  let problem = $state<string>();

  async function save(): Promise<void> {
    problem = typed && (await browser.save(typed.over, typed.text));
    if (!problem) typed = undefined;
  }
</script>

<details class="card" aria-label="Store {store.name}" bind:open={isOpen}>
  <summary>
    <code>{store.name}</code>
    <span class="pill">{SCOPES[store.scope]}{store.scope === 'user' ? ` ${store.owner}` : ''}</span>
    <span class="hint">{formatBytes(byteLength(JSON.stringify(store.record)))}</span>
  </summary>
  {#if isOpen}
    <div class="record">
      <Editor
        label="Record of {store.name}"
        documentId="memory"
        language="json"
        value={typed?.text ?? formatJson(store.record)}
        onchange={(text) => (typed = { text, over: typed?.over ?? store })}
      />
    </div>
    <div class="controls">
      <button
        class="button primary"
        disabled={typed === undefined}
        onclick={() => workspace.attempt('save the store', save)}
      >
        Save
      </button>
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
