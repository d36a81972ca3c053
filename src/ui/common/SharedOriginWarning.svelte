<script lang="ts">
  import Banner from './Banner.svelte';
</script>

{#if location.hostname.endsWith('.github.io')}
  <Banner
    tone="warning"
    text="Every site under {location.hostname} can read what this one stores, secrets included. Use test keys here, or host Toolwright on a domain of its own."
  />
{/if}
