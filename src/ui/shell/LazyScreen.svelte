<script lang="ts">
  import type { Component } from 'svelte';
  import type { OtherScreen } from '../../app/router.svelte.ts';
  import EmptyState from '../common/EmptyState.svelte';
  import LoadFailure from '../common/LoadFailure.svelte';

  const SCREENS: Record<OtherScreen, () => Promise<{ default: Component }>> = {
    playground: () => import('../../features/playground/PlaygroundScreen.svelte'),
    procedures: () => import('../../features/procedures/ProceduresScreen.svelte'),
    evaluations: () => import('../../features/evaluations/EvaluationsScreen.svelte'),
    traces: () => import('../../features/traces/TracesScreen.svelte'),
    models: () => import('../../features/models/ModelsScreen.svelte'),
    data: () => import('../../features/environment/DataScreen.svelte'),
    share: () => import('../../features/share/SharedScreen.svelte'),
  };

  const { name }: { name: OtherScreen } = $props();
</script>

{#await SCREENS[name]()}
  <div class="after-a-moment"><EmptyState title="Loading…" /></div>
{:then { default: Screen }}
  <Screen />
{:catch}
  <LoadFailure what="This screen" />
{/await}
