<script lang="ts">
  import { screenHref } from '../../app/router.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import SuiteList from './SuiteList.svelte';
  import SuitePage from './SuitePage.svelte';
  import { Suites } from './suites.svelte.ts';

  const { workspace } = getApp();
  const suites = Suites.of(workspace);
  const id = $derived(workspace.workbench.itemId);
  const suite = $derived(suites.find(id));
</script>

{#if suite}
  {#key suite.id}<SuitePage {suite} />{/key}
{:else if suites.all && id}
  <EmptyState title="This suite is not in this browser" text="It may have been deleted.">
    <a href={screenHref('evaluations')}>See all suites</a>
  </EmptyState>
{:else if suites.all}
  <SuiteList {suites} all={suites.all} />
{/if}
