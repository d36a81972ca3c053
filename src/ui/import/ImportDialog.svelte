<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import type { Importer } from '../../workspace/importer.svelte.ts';
  import { countOf } from '../../workspace/notices.svelte.ts';
  import Banner from '../common/Banner.svelte';
  import Dialog from '../common/Dialog.svelte';
  import { getApp } from '../context.ts';
  import ImportPreview from './ImportPreview.svelte';

  const { importer }: { importer: Importer } = $props();
  const { workspace } = getApp();
  let picker = $state<HTMLInputElement>();

  function readPicked(): void {
    if (!picker?.files?.length) return;
    void importer.readFiles([...picker.files]);
    // So that picking the same file again, once mended, reads it again.
    picker.value = '';
  }
</script>

<Dialog title="Import tools" width="38rem">
  <div class="drop">
    <button class="button" onclick={() => picker?.click()}><FileUp size={15} />Choose files</button>
    <span class="hint">
      or drop <code>.tool.json</code> files, or <code>.ts</code> files of Zod tools, on the page
    </span>
    <input
      bind:this={picker}
      type="file"
      accept=".json,.jsonc,.txt,.ts,.mts,.js,.mjs,application/json"
      multiple
      hidden
      onchange={readPicked}
    />
  </div>
  <textarea
    class="input code"
    rows="2"
    spellcheck="false"
    aria-label="Text of a tool file"
    placeholder="Or paste the text of a tool file"
    value={importer.text}
    oninput={({ currentTarget }) => importer.readText(currentTarget.value)}></textarea>

  {#if importer.activity}
    <p class="hint after-a-moment" role="status">
      {importer.activity === 'reading' ? 'Reading…' : 'Saving…'}
    </p>
  {/if}
  {#if importer.failure}<Banner tone="danger" text={importer.failure} />{/if}
  {#if importer.problems.length > 0}
    <Banner
      tone={importer.candidates.length > 0 ? 'warning' : 'danger'}
      text={[
        ...importer.problems,
        ...(importer.candidates.length > 0 ? ['Only the tools listed below will be imported.'] : []),
      ].join('\n')}
    />
  {/if}
  {#if importer.candidates.length > 0}<ImportPreview {importer} />{/if}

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
  .drop {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 0.5rem;
    padding: 1.25rem;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }

  textarea.input {
    min-height: 3.25rem;
    max-height: 7rem;
  }
</style>
