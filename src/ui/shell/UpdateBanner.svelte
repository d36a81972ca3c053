<script lang="ts">
  import Banner from '../common/Banner.svelte';
  import { getApp } from '../common/context.ts';
  import { Updates } from './updates.svelte.ts';

  const updates = new Updates(getApp().workspace);
  if (import.meta.env.PROD) void updates.watch();
</script>

{#if updates.isOffered}
  <Banner
    tone="info"
    text="A new version of Toolwright is ready. Reloading keeps your edits, and stops any run."
  >
    <button class="button small primary" disabled={updates.isReloading} onclick={() => updates.reload()}>
      {updates.isReloading ? 'Updating…' : 'Reload to update'}
    </button>
    <button class="button small" onclick={() => updates.postpone()}>Later</button>
  </Banner>
{/if}
