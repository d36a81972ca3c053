<script lang="ts">
  import { keptBytes } from '../../agent/models/browser/install.ts';
  import type { SavedModel } from '../../storage/model-settings.ts';
  import { formatBytes } from '../../ui/common/format.ts';
  import { isInMemory } from './browser-models.svelte.ts';

  const { model }: { model: SavedModel } = $props();
</script>

Runs in this browser
{#await keptBytes(model.name) then bytes}
  {#if bytes}
    · {formatBytes(bytes)} on disk · {isInMemory(model) ? 'in memory' : 'loads when it is first asked'}
  {:else}
    · <span class="problem">The browser has deleted its file. Add the model again.</span>
  {/if}
{/await}
