<script lang="ts">
  import { onDestroy } from 'svelte';
  import { obstacle } from '../../agent/models/browser/install.ts';
  import { PRESETS } from '../../agent/models/browser/presets.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import FileButton from '../../ui/common/FileButton.svelte';
  import { formatBytes } from '../../ui/common/format.ts';
  import TextField from '../../ui/common/TextField.svelte';
  import { installation } from './browser-models.svelte.ts';
  import InstallProgress from './InstallProgress.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const { models, notices } = getApp().workspace;
  const problem = obstacle();
  let downloadButton = $state<HTMLElement>();
  let hasLeft = false;
  onDestroy(() => (hasLeft = true));

  async function add(given: File | string): Promise<void> {
    await installation.add(models, given);
    if (installation.value) {
      notices.tell(`${installation.value.name} is ready.`);
      onclose();
    } else if (installation.error && hasLeft) notices.warn(installation.error);
  }

  function download(event: Event): void {
    event.preventDefault();
    if (installation.isRunning) installation.clear();
    else void add(installation.choice || installation.typedAddress);
  }

  function addPicked(file: File): void {
    downloadButton?.focus();
    void add(file);
  }
</script>

<form
  class="card stack"
  aria-label="Model in this browser"
  onsubmit={download}
  {@attach (element) => element.querySelector<HTMLElement>(':checked')?.focus()}
>
  <fieldset class="stack" disabled={installation.isRunning || !!problem}>
    <legend>
      <strong>A model in this browser</strong>
      <span class="hint">
        It needs no API key, and your prompts stay on this computer. The file is downloaded once and kept.
        Expect it to be slower than a hosted model, and wrong more often.
      </span>
    </legend>
    {#each PRESETS as { title, note, address, bytes } (address)}
      <label class="choice">
        <input type="radio" name="model" value={address} bind:group={installation.choice} />
        <span>{title} <span class="hint">{note}</span></span>
        <span class="hint size">{formatBytes(bytes)}</span>
      </label>
    {/each}
    <label class="choice">
      <input type="radio" name="model" value="" bind:group={installation.choice} />
      <span>Another model <span class="hint">Any GGUF file of up to 2 GB, by its URL.</span></span>
    </label>
    {#if !installation.choice}
      <TextField
        label="URL of the file"
        placeholder="https://huggingface.co/…/model.gguf"
        value={installation.typedAddress}
        oninput={(text) => (installation.typedAddress = text)}
      />
    {/if}
  </fieldset>

  {#if problem ?? installation.error}
    <Banner tone="danger" text={problem ?? installation.error ?? ''} />
  {:else if installation.isRunning}
    <InstallProgress />
  {/if}
  <div class="controls actions">
    {#if !installation.isRunning}
      <FileButton accept=".gguf" disabled={!!problem} onpick={([file]) => addPicked(file)}>
        Choose a GGUF file…
      </FileButton>
      <span></span>
      <button type="button" class="button" onclick={onclose}>Cancel</button>
    {/if}
    <button
      bind:this={downloadButton}
      class={['button', { primary: !installation.isRunning }]}
      disabled={!!problem}
    >
      {installation.isRunning ? 'Stop' : 'Download'}
    </button>
  </div>
</form>

<style>
  fieldset {
    gap: 0.5rem;
  }

  legend {
    margin-bottom: 0.75rem;
    padding: 0;
  }

  fieldset .hint {
    display: block;
  }

  .choice {
    display: grid;
    grid-template-columns: auto 1fr auto;
    align-items: baseline;
    gap: 0.5rem;
  }

  .size {
    font-variant-numeric: tabular-nums;
  }

  .actions {
    justify-content: end;
    margin-top: 0.25rem;
    column-gap: 0.5rem;
  }

  .actions span {
    flex: 1;
  }
</style>
