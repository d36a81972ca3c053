<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { onDestroy } from 'svelte';
  import { unload } from '../../agent/models/browser/engine.ts';
  import { labelOf } from '../../app/models.svelte.ts';
  import type { SavedModel } from '../../storage/model-settings.ts';
  import { getApp } from '../../ui/common/context.ts';
  import { isInMemory } from './browser-models.svelte.ts';
  import BrowserModelFacts from './BrowserModelFacts.svelte';
  import { ConnectionTest, lacksKey } from './model-form.svelte.ts';
  import TestResult from './TestResult.svelte';

  const { model, onedit, onremove }: { model: SavedModel; onedit: () => void; onremove: () => void } =
    $props();
  const { models } = getApp().workspace;
  const test = new ConnectionTest();
  onDestroy(() => test.clear());

  const isInBrowser = $derived(model.provider === 'browser');
  const needsKey = $derived(lacksKey(models, model));
  const keyState = $derived.by(() => {
    if (!models.keyFor(model.baseUrl)) return 'no API key';
    return models.isKeyRemembered(model.baseUrl)
      ? 'API key kept in this browser'
      : 'API key kept until this tab closes';
  });

  function testOrStop(): void {
    const resolved = models.resolve(model.id);
    if (test.isRunning) test.clear();
    else if (resolved) void test.start(resolved);
  }
</script>

<div class="card stack" role="group" aria-label={labelOf(model)}>
  <div class="controls">
    <div class="about">
      <p class="name">
        <strong class="code">{model.name}</strong>
        {#if models.default?.id === model.id}<span class="pill good">Default</span>{/if}
        {#if needsKey}<span class="pill caution">Needs an API key</span>{/if}
      </p>
      <p class="hint">
        {#if isInBrowser}
          <BrowserModelFacts {model} />
        {:else}
          {#if !model.baseUrl.includes(model.service)}{model.service} ·
          {/if}
          {model.baseUrl} · {keyState}
        {/if}
      </p>
    </div>
    {#if models.default?.id !== model.id}
      <button class="button" onclick={() => models.makeDefault(model.id)}>Make default</button>
    {/if}
    <button class="button" onclick={testOrStop}>
      {test.isRunning ? 'Stop the test' : 'Test connection'}
    </button>
    {#if !isInBrowser}
      <button class="button" onclick={onedit}>{needsKey ? 'Add the API key' : 'Edit'}</button>
    {:else if isInMemory(model)}
      <button class="button" onclick={unload}>Unload</button>
    {/if}
    <button class="button quiet icon" aria-label="Remove" title="Remove" onclick={onremove}>
      <Trash size={15} />
    </button>
  </div>
  <TestResult {test} />
</div>

<style>
  .card {
    padding-top: 0.75rem;
  }

  .controls {
    align-items: center;
    column-gap: 0.375rem;
  }

  .about {
    flex: 1 1 18rem;
    min-width: 0;
  }

  .name {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 0.5rem;
    overflow-wrap: anywhere;
  }
</style>
