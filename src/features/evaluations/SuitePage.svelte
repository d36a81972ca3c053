<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Download from '@lucide/svelte/icons/download';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { screenHref } from '../../app/router.svelte.ts';
  import type { StoredSuite } from '../../storage/evaluations.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Menu from '../../ui/common/Menu.svelte';
  import Tabs from '../../ui/common/Tabs.svelte';
  import CasesTab from './cases/CasesTab.svelte';
  import { OpenSuite } from './open-suite.svelte.ts';
  import ResultsTab from './results/ResultsTab.svelte';
  import RunBar from './RunBar.svelte';

  const { suite }: { suite: StoredSuite } = $props();
  const { workspace } = getApp();
  const open = new OpenSuite(workspace, () => suite);
  const { suites } = open;

  $effect(() => open.watch());

  function askToDelete(): void {
    const { id, name } = suite;
    const text = 'This deletes its cases and all its results. This cannot be undone.';
    workspace.confirm(`Delete ${name}?`, text, () => suites.delete(id));
  }

  const actions = [
    { label: 'Duplicate', isEnabled: true, run: () => void suites.duplicate(suite) },
    { label: 'Delete…', isEnabled: true, run: askToDelete },
  ];

  function selectIfNew(field: HTMLInputElement): void {
    if (!open.isNew) return;
    field.focus();
    field.select();
  }
</script>

<div class="header">
  <a class="button quiet icon" href={screenHref('evaluations')} aria-label="All suites" title="All suites">
    <ArrowLeft size={16} />
  </a>
  <input
    class="input heading"
    aria-label="Suite name"
    placeholder="Unnamed suite"
    autocomplete="off"
    bind:value={() => suite.name, (name) => open.edit({ name })}
    {@attach selectIfNew}
  />
  <button class="button" onclick={() => workspace.attempt('export the suite', () => suites.export(suite))}>
    <Download size={15} />Export
  </button>
  <Menu label="Suite actions" class="quiet icon" groups={[actions]}><Ellipsis size={16} /></Menu>
</div>

<RunBar {open} />
{#if open.obstacles}<Banner tone="danger" text={open.obstacles} />{/if}

<Tabs
  label="Suite"
  bind:value={open.tab}
  tabs={[
    { value: 'cases', label: 'Cases', count: suite.cases.length },
    { value: 'results', label: 'Results' },
  ]}
>
  {#if open.tab === 'cases'}<CasesTab {open} />{:else}<ResultsTab {open} />{/if}
</Tabs>

<style>
  .header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.375rem;
    padding: 0.5rem;
  }
</style>
