<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { downloadArtifact } from '../../../app/download.ts';
  import { countOf } from '../../../app/notices.svelte.ts';
  import { byteLength } from '../../../schema/limits.ts';
  import type { Run } from '../../../tool/types.ts';
  import { formatBytes } from '../format.ts';
  import Content from './Content.svelte';
  import JsonTree from './JsonTree.svelte';
  import LongText from './LongText.svelte';
  import Panel from './Panel.svelte';

  const { run }: { run: Run } = $props();
  const { forModel } = $derived(run);
  const artifacts = $derived(Object.entries(run.artifacts));
</script>

<Panel
  caption="Exactly this text: {countOf(forModel.length, 'character')}, {formatBytes(byteLength(forModel))}"
  copyLabel="Copy the text"
  text={() => forModel}
>
  <pre><LongText text={forModel} step={artifacts.length > 0 ? 1000 : 20_000} /></pre>
</Panel>
{#if run.content}
  <section class="stack">
    <p class="hint">Sent beside the text, as images and files</p>
    <Content content={run.content} />
  </section>
{/if}
{#if artifacts.length > 0}
  <section class="stack" aria-label="Artifacts">
    <p class="hint">Artifacts, which go to the application and not to the model</p>
    {#each artifacts as [name, value] (name)}
      <div class="artifact">
        <JsonTree {name} {value} room={50} />
        <button
          class="button quiet icon small"
          aria-label="Download {name}"
          title="Download {name}"
          onclick={() => downloadArtifact(name, value)}
        >
          <Download size={14} />
        </button>
      </div>
    {/each}
  </section>
{/if}

<style>
  section {
    padding: 0.625rem 0.5rem var(--gutter) var(--gutter);
    border-top: 1px solid var(--line);
  }

  .artifact {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
  }
</style>
