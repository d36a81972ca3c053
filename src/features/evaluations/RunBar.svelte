<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import { labelOf } from '../../app/models.svelte.ts';
  import { countOf, listOf } from '../../app/notices.svelte.ts';
  import { screenHref } from '../../app/router.svelte.ts';
  import { REPEATS } from '../../storage/evaluations.ts';
  import { getApp } from '../../ui/common/context.ts';
  import SelectField from '../../ui/common/SelectField.svelte';
  import type { OpenSuite } from './open-suite.svelte.ts';
  import Progress from './Progress.svelte';

  const VERSIONS = { draft: 'Drafts', published: 'Published', both: 'Compare both' };
  const REPEAT_OPTIONS = Object.fromEntries(REPEATS.map((count) => [count, countOf(count, 'time')]));

  const { open }: { open: OpenSuite } = $props();
  const { workspace } = getApp();
  const { plan, id: suiteId } = $derived(open.suite);
  const { runs } = $derived(open.suites);
  const isRunning = $derived(runs.active?.suiteId === suiteId);
  const checked = $derived(open.models.map(({ id }) => id));
  const labelId = $props.id();

  /** A run needs a model. A disabled box would look unchecked. */
  const isOnly = (id: string): boolean => checked.length === 1 && checked[0] === id;

  function select(id: string, isOn: boolean): void {
    open.editPlan({ modelIds: isOn ? [...checked, id] : checked.filter((other) => other !== id) });
  }
</script>

<div class="bar">
  <div class="controls">
    <div role="group" aria-labelledby={labelId}>
      <p id={labelId} class="hint">Models</p>
      <div class="controls">
        {#each workspace.models.all as model (model.id)}
          <label class="checkbox">
            <input
              type="checkbox"
              onclick={(event) => isOnly(model.id) && event.preventDefault()}
              bind:checked={() => checked.includes(model.id), (isOn) => select(model.id, isOn)}
            />
            {labelOf(model)}
          </label>
        {:else}
          <a class="checkbox" href={screenHref('models')}>Set up a model</a>
        {/each}
      </div>
    </div>
    <SelectField
      label="Versions"
      options={VERSIONS}
      value={plan.versions}
      onchange={(versions) => open.editPlan({ versions })}
    />
    <SelectField
      label="Ask each case"
      options={REPEAT_OPTIONS}
      value={String(plan.repeats)}
      onchange={(repeats) => open.editPlan({ repeats: Number(repeats) })}
    />
    <button
      class="button primary"
      disabled={!isRunning && (open.requestCount === 0 || !!runs.active)}
      onclick={() => (isRunning ? runs.task.stop() : workspace.attempt('run the suite', () => open.run()))}
    >
      {#if isRunning}<Square size={15} />Stop{:else}<Play size={15} />Run{/if}
    </button>
    {#if runs.active && !isRunning}
      <a class="checkbox hint" href={screenHref('evaluations', runs.active.suiteId)}>
        Another suite is running
      </a>
    {:else if !isRunning && open.requestCount > 0}
      <p class="checkbox hint">{countOf(open.requestCount, 'request')}</p>
    {/if}
  </div>
  {#if plan.versions !== 'draft'}
    {const { own, onServer } = $derived(open.unpublished)}
    {#if own}<p class="hint">
        These have no published version, so their drafts are used: {own.map(({ name }) => name).join(', ')}.
      </p>{/if}
    {#if onServer}<p class="hint">
        The server's own definition counts as the published version of {listOf(
          onServer.map(({ name }) => name),
        )}.
      </p>{/if}
  {/if}
  {#if isRunning && runs.active}<Progress evaluation={runs.active} pause={runs.task.progress} />{/if}
</div>

<style>
  .bar {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.375rem;
    padding: 0 var(--gutter) 0.5rem;
  }

  [role='group'] {
    margin-right: auto;
  }
</style>
