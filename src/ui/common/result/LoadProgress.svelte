<script lang="ts">
  import { getApp } from '../context.ts';

  const { workspace } = getApp();
  const progress = $derived(workspace.loadProgress);
</script>

{#if progress}
  <label class="hint after-a-moment">
    {#if progress.stage === 'downloading'}
      Downloading Python…<progress value={progress.fraction}></progress>
    {:else if progress.stage === 'fetching'}
      <span class="truncate">Downloading {progress.name}…</span>
      {#if progress.fraction === undefined}
        <progress></progress>
      {:else}
        <progress value={progress.fraction}></progress>
      {/if}
    {:else if progress.stage === 'bundling'}
      Bundling packages…<progress></progress>
    {:else if progress.stage === 'importing'}
      Loading packages…<progress></progress>
    {:else}
      Starting Python…<progress></progress>
    {/if}
  </label>
{/if}

<style>
  label {
    display: grid;
    flex: 1 1 10rem;
    min-width: 0;
  }

  progress {
    width: 100%;
    height: 0.75rem;
  }
</style>
