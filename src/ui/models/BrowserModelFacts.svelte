<script lang="ts">
  import { isInMemory, keptBytes } from '../../workspace/browser-models.svelte.ts';
  import type { SavedModel } from '../../workspace/models.svelte.ts';
  import { formatBytes } from '../common/format.ts';

  const { model }: { model: SavedModel } = $props();
</script>

Runs in this browser
{#await keptBytes(model.name) then bytes}
  {#if bytes}
    · {formatBytes(bytes)} on disk · {isInMemory(model) ? 'in memory' : 'loads when it is first asked'}
  {:else}
    · <span class="problem">The browser has cleared its file away. Add the model again.</span>
  {/if}
{/await}
