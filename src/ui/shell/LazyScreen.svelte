<script lang="ts">
  import EmptyState from '../common/EmptyState.svelte';

  const SCREENS = {
    traces: () => import('../traces/TracesScreen.svelte'),
    data: () => import('../data/DataScreen.svelte'),
  };

  const { name }: { name: keyof typeof SCREENS } = $props();
</script>

{#await SCREENS[name]()}
  <div class="after-a-moment"><EmptyState title="Loading…" /></div>
{:then { default: Screen }}
  <Screen />
{:catch}
  <EmptyState title="This screen could not be loaded" text="Check the connection, then reload the page." />
{/await}
