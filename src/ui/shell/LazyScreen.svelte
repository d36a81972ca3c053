<script lang="ts">
  import type { Component } from 'svelte';
  import type { OtherScreen } from '../../workspace/router.svelte.ts';
  import EmptyState from '../common/EmptyState.svelte';
  import LoadFailure from '../common/LoadFailure.svelte';

  const SCREENS: Record<OtherScreen, () => Promise<{ default: Component }>> = {
    playground: () => import('../playground/PlaygroundScreen.svelte'),
    procedures: () => import('../procedures/ProceduresScreen.svelte'),
    evaluations: () => import('../evaluations/EvaluationsScreen.svelte'),
    traces: () => import('../traces/TracesScreen.svelte'),
    models: () => import('../models/ModelsScreen.svelte'),
    data: () => import('../data/DataScreen.svelte'),
    share: () => import('../share/SharedScreen.svelte'),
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
