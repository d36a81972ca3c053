<script lang="ts">
  import { Suites } from '../../workspace/evaluations/suites.svelte.ts';
  import { screenHref } from '../../workspace/router.svelte.ts';
  import EmptyState from '../common/EmptyState.svelte';
  import { getApp } from '../context.ts';
  import SuiteList from './SuiteList.svelte';
  import SuitePage from './SuitePage.svelte';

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
