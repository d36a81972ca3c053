<script lang="ts">
  import Banner from './Banner.svelte';
  import { getApp } from './context.ts';

  const { tabSecrets } = getApp().workspace.data;
</script>

{#if tabSecrets.isShared}
  <Banner
    tone="info"
    text="Other sites under {location.hostname} can read what this one stores, so secrets and API keys last only until this tab closes. To keep them, host Toolwright on a domain of its own."
  />
{/if}
