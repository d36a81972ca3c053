<script lang="ts">
  import { formatBytes } from '../../ui/common/format.ts';
  import { installation } from './browser-models.svelte.ts';

  const { progress } = $derived(installation);
</script>

<label class="hint">
  {#if progress?.stage === 'copying'}
    {const { name, isDownload, soFar, bytes } = $derived(progress)}
    {isDownload ? 'Downloading' : 'Copying'}
    {name}: {formatBytes(soFar)}{bytes ? ` of ${formatBytes(bytes)}` : ''}. You can keep working meanwhile.
    {#if bytes}<progress max={bytes} value={soFar}></progress>{:else}<progress></progress>{/if}
  {:else}
    {progress ? `Loading ${progress.name}…` : 'Starting…'}<progress></progress>
  {/if}
</label>

<style>
  label {
    display: grid;
    gap: 0.125rem;
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }

  progress {
    width: 100%;
  }
</style>
