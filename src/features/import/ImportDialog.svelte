<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import { onMount } from 'svelte';
  import { countOf } from '../../app/notices.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Dialog from '../../ui/common/Dialog.svelte';
  import FileButton from '../../ui/common/FileButton.svelte';
  import { Importer } from './importer.svelte.ts';
  import ImportFindings from './ImportFindings.svelte';

  const { source }: { source?: { files: File[] } | { text: string } } = $props();
  const importer = new Importer(getApp().workspace);
  const { reading, saving } = importer;
  const hasFindings = $derived(importer.found.candidates.length + importer.found.problems.length > 0);

  onMount(() => {
    if (source) void ('files' in source ? importer.readFiles(source.files) : importer.readText(source.text));
    return () => importer.stopReading();
  });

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
    <FileButton multiple onpick={(files) => importer.readFiles(files)}>
      <FileUp size={15} />Choose files
    </FileButton>
    <span class="hint">or drop files or a zip on the page</span>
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
      aria-label="URL of a file"
      placeholder="Or the URL of a file"
      bind:value={importer.address}
    />
    <button class="button" disabled={importer.address.trim() === ''}>Fetch</button>
  </form>

  {#if reading.isRunning || saving.isRunning}
    <p class="activity hint after-a-moment">
      <span role="status">{reading.isRunning ? 'Reading…' : 'Saving…'}</span>
      {#if reading.isRunning}
        <button class="button small" onclick={() => importer.stopReading()}>Stop</button>
      {/if}
    </p>
  {/if}
  {#if saving.error}<Banner tone="danger" text="Nothing was imported. {saving.error}" />{/if}
  {#if hasFindings}
    <ImportFindings {importer} />
  {:else}
    <p class="hint">
      The format is detected automatically: MCP, OpenAI, Anthropic, Gemini or Bedrock definitions, tools from
      Flowise, TypingMind, Open WebUI or n8n, MCP servers, code for LangChain, the Vercel AI SDK, OpenAI
      Agents, Mastra, Pydantic AI, CrewAI, LlamaIndex, smolagents or Google ADK, and plain JavaScript,
      TypeScript or Python. Nothing is saved until you have seen the preview.
    </p>
  {/if}

  {#snippet actions()}
    {#if importer.found.project?.name !== undefined}
      <button
        class="button"
        disabled={!importer.found.candidates.some(({ isChecked }) => isChecked) ||
          reading.isRunning ||
          saving.isRunning}
        onclick={() => importer.saveAsProject()}
      >
        Import as a new project
      </button>
    {/if}
    <button
      class="button primary"
      disabled={importer.chosen.length === 0 || reading.isRunning || saving.isRunning}
      onclick={() => importer.save()}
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
