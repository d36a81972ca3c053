<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { getAbortSignal, untrack } from 'svelte';
  import { download } from '../../app/download.ts';
  import { countOf } from '../../app/notices.svelte.ts';
  import { slugOf } from '../../formats/export-name.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import CopyTextButton from '../../ui/common/CopyTextButton.svelte';
  import Dialog from '../../ui/common/Dialog.svelte';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import FindingList from '../../ui/common/FindingList.svelte';
  import Segmented from '../../ui/common/Segmented.svelte';
  import { slow } from '../../ui/common/slow.svelte.ts';
  import TextField from '../../ui/common/TextField.svelte';
  import { Exporter } from './exporter.svelte.ts';
  import ExportNotes from './ExportNotes.svelte';
  import ExportPreview from './ExportPreview.svelte';
  import FormatList from './FormatList.svelte';

  /** With no ids, all tools. */
  const { ids }: { ids?: string[] } = $props();
  const { workspace } = getApp();
  const exporter = untrack(() => new Exporter(workspace, ids));
  const { candidates = [], chosen, untrusted, result, isWriting } = $derived(exporter);
  const isSlow = slow(() => isWriting);

  const archivedCount = $derived(candidates.filter(({ isArchived }) => isArchived).length);
  const what = $derived(chosen.length === 1 ? chosen[0]?.draft.tool.name : countOf(chosen.length, 'tool'));
  const ready = $derived(result?.ok && !isWriting ? result.value : undefined);

  $effect(() => void exporter.write(getAbortSignal()));
  $effect(() => void exporter.review(getAbortSignal()));

  function save(file: File): void {
    download(file);
    exporter.rememberName();
    workspace.dialog = undefined;
    workspace.notices.tell(`Exported ${file.name}.`);
  }
</script>

<Dialog title={exporter.candidates ? `Export ${what}` : 'Export'} width="62rem" cancelLabel="Done">
  <div class="columns">
    <div class="list">
      <FormatList {exporter} />
      <p class="hint basis">
        Compatibility is checked here, against each provider's known rules. Nothing is sent.
      </p>
    </div>
    <div class="file">
      <div class="about">
        <p>{exporter.format.summary}</p>
        {#if candidates.some(({ published }) => published)}
          <Segmented
            label="Version"
            options={{ draft: 'Draft', published: 'Published' }}
            bind:value={exporter.version}
          />
        {/if}
      </div>
      {#if exporter.format.runs}
        <div class="name">
          <TextField
            label="Name"
            value={exporter.name}
            placeholder={exporter.defaultName}
            problem={exporter.name.trim() && !slugOf(exporter.name)
              ? 'Use Latin letters or digits.'
              : undefined}
            oninput={(name) => (exporter.name = name)}
          />
        </div>
      {/if}
      {#if untrusted.length > 0}
        <label class="checkbox">
          <input type="checkbox" bind:checked={exporter.trustsImported} />
          Trust {untrusted.length === 1
            ? `the imported tool ${untrusted[0]}`
            : `the ${untrusted.length} imported tools`}
          {exporter.format.permits === 'granted'
            ? 'with all requested permissions'
            : 'to run without a sandbox'}
        </label>
      {/if}
      {#if !ids && archivedCount > 0}
        <label class="checkbox">
          <input type="checkbox" bind:checked={exporter.includesArchived} />
          Include {countOf(archivedCount, 'archived tool')}
        </label>
      {/if}
      {#if exporter.findings.length > 0}
        <FindingList findings={exporter.findings} choices={exporter.choices} />
      {/if}
      {#if isSlow.current}
        <EmptyState title="Writing…" />
      {:else if result?.ok}
        {const { notes, ...written } = $derived(result.value)}
        {#if notes.length > 0}<ExportNotes {notes} namesTools={chosen.length > 1} />{/if}
        <ExportPreview {...written} />
      {:else if result}
        <Banner tone="danger" text={result.error} />
      {/if}
    </div>
  </div>

  {#snippet actions()}
    <CopyTextButton label="Copy" text={ready?.text} />
    <button class="button primary" disabled={!ready} onclick={() => ready && save(ready.file)}>
      <Download size={15} />Download
    </button>
  {/snippet}
</Dialog>

<style>
  .columns {
    display: grid;
    grid-template-columns: 21rem minmax(0, 1fr);
    gap: 1rem;
  }

  /* It scrolls by itself, so that the choices for a format at its end stay in view. */
  .list {
    max-height: max(30rem, 100dvh - 10rem);
    overflow-y: auto;
  }

  .name {
    max-width: 20rem;
  }

  .basis {
    padding: 0.5rem 0.5rem 0;
  }

  .file {
    display: flex;
    flex-direction: column;
    gap: 0.5rem;
    min-height: 30rem;
  }

  .about {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 0.5rem 1rem;
    color: var(--text-muted);

    & > p {
      flex: 1 1 16rem;
    }
  }

  @media (width < 800px) {
    .columns {
      grid-template-columns: minmax(0, 1fr);
    }

    .list {
      max-height: 11.5rem;
      border-block: 1px solid var(--line);
    }

    .file {
      min-height: 20rem;
    }
  }
</style>
