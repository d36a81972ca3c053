<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import { onDestroy, untrack } from 'svelte';
  import { countOf } from '../../app/notices.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Dialog from '../../ui/common/Dialog.svelte';
  import type { Importer } from './importer.svelte.ts';

  const props: { importer: Importer } = $props();
  // Kept, because the workspace has let go of it by the time the dialog is destroyed.
  const importer = untrack(() => props.importer);
  const { workspace } = getApp();
  const hasFindings = $derived(importer.found.candidates.length + importer.found.problems.length > 0);
  let picker = $state<HTMLInputElement>();

  onDestroy(() => importer.stopReading());

  function readPicked(): void {
    if (!picker?.files?.length) return;
    void importer.readFiles([...picker.files]);
    // So that picking the same file again, once mended, reads it again.
    picker.value = '';
  }

  function readTyped(field: HTMLTextAreaElement): void {
    void importer.readText(field.value);
    if (importer.address) field.value = '';
  }

  function fetchAddress(event: SubmitEvent): void {
    event.preventDefault();
    void importer.readAddress();
  }
</script>

<Dialog title="Import tools" width="44rem">
  <div class={['drop', { compact: hasFindings }]}>
    <button class="button" onclick={() => picker?.click()}><FileUp size={15} />Choose files</button>
    <span class="hint">or drop files or a zip on the page</span>
    <input bind:this={picker} type="file" multiple hidden onchange={readPicked} />
  </div>
  <textarea
    class="input code"
    rows="2"
    spellcheck="false"
    aria-label="Text to import"
    placeholder="Or paste a tool file, code, a curl command or an OpenAPI document"
    value={importer.text}
    oninput={({ currentTarget }) => readTyped(currentTarget)}></textarea>
  <form onsubmit={fetchAddress}>
    <input
      class="input code"
      inputmode="url"
      autocapitalize="off"
      spellcheck="false"
      aria-label="Address of a file"
      placeholder="Or the address of a file"
      bind:value={importer.address}
    />
    <button class="button" disabled={importer.address.trim() === ''}>Fetch</button>
  </form>

  {#if importer.activity}
    <p class="activity hint after-a-moment">
      <span role="status">{importer.activity === 'reading' ? 'Reading…' : 'Saving…'}</span>
      {#if importer.activity === 'reading'}
        <button class="button small" onclick={() => importer.stopReading()}>Stop</button>
      {/if}
    </p>
  {/if}
  {#if importer.failure}<Banner tone="danger" text={importer.failure} />{/if}
  {#if hasFindings}
    {#await import('./ImportFindings.svelte') then { default: ImportFindings }}
      <ImportFindings {importer} />
    {:catch}
      <Banner
        tone="danger"
        text="The preview could not be loaded. Check the connection, and reload the page."
      />
    {/await}
  {:else}
    <p class="hint">
      The format is found by itself: MCP, OpenAI, Anthropic, Gemini or Bedrock definitions, tools from
      Flowise, TypingMind, Open WebUI, FastMCP, LangChain, the Vercel AI SDK, OpenAI Agents or Mastra, and
      plain JavaScript, TypeScript or Python. Nothing is saved until you have seen the preview.
    </p>
  {/if}

  {#snippet actions()}
    <button
      class="button primary"
      disabled={importer.chosen.length === 0 || importer.activity !== undefined}
      onclick={() => workspace.finishImport(importer)}
    >
      Import {importer.chosen.length > 0 ? countOf(importer.chosen.length, 'tool') : ''}
    </button>
  {/snippet}
</Dialog>

<style>
  .drop,
  .activity,
  form {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }

  .drop {
    flex-wrap: wrap;
    justify-content: center;
    padding: 1.25rem;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }

  .compact {
    padding: 0.375rem;
  }

  textarea.input {
    flex: none;
    min-height: 3.25rem;
    max-height: 7rem;
  }
</style>
