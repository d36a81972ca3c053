<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import { onDestroy } from 'svelte';
  import { commandForKey, type Command } from '../../app/commands.ts';
  import { declaredInputs } from '../../schema/references.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import ArgumentsForm from '../../ui/common/form/ArgumentsForm.svelte';
  import Outcome from '../../ui/common/result/Outcome.svelte';
  import LoadProgress from '../../ui/common/result/LoadProgress.svelte';
  import RunView from '../../ui/common/result/RunView.svelte';
  import Segmented from '../../ui/common/Segmented.svelte';
  import { slow } from '../../ui/common/slow.svelte.ts';
  import type { Visitor } from './visitor.svelte.ts';

  const { visitor }: { visitor: Visitor } = $props();
  const app = getApp();
  const { tool, values, task, isOutdated } = $derived(visitor);
  const { isRunning } = $derived(task);
  const latest = $derived(task.value?.run);
  const isSlow = slow(() => isRunning);

  const run: Command = $derived({
    ...app.commands.run,
    label: isRunning ? 'Stop' : 'Run',
    isEnabled: true,
    run: () => void app.workspace.attempt('run the tool', () => (isRunning ? task.stop() : visitor.run())),
  });

  function runByShortcut(event: KeyboardEvent): void {
    if (commandForKey(app.commands, event) === app.commands.run && !app.workspace.dialog && !event.repeat)
      run.run();
  }

  onDestroy(() => task.stop());
</script>

<svelte:window onkeydowncapture={runByShortcut} />

<section aria-label="Try it">
  <div class="bar">
    <h2>Try it</h2>
    <Segmented label="Show arguments as" options={{ form: 'Form', json: 'JSON' }} bind:value={visitor.view} />
  </div>
  <div class="arguments">
    {#if visitor.view === 'json' || !values.ok}
      <textarea
        class="input code"
        aria-label="Arguments as JSON"
        spellcheck="false"
        bind:value={visitor.argumentsText}></textarea>
    {:else if declaredInputs(tool.inputSchema).size > 0}
      <ArgumentsForm
        schema={tool.inputSchema}
        values={values.value}
        onchange={(next) => visitor.setValues(next)}
      />
    {:else}
      <p class="hint">This tool declares no inputs.</p>
    {/if}
    {#if !values.ok}<Banner tone="danger" text={values.error} />{/if}
  </div>
  <div class="bar">
    <CommandButton command={run} icon={isRunning ? Square : Play} class="primary" />
    <LoadProgress />
  </div>

  <section class="answer" aria-label="Answer">
    <Outcome run={isSlow.current ? undefined : latest} isRunning={isSlow.current} {isOutdated} />
    {#if !latest}
      <EmptyState title="No run yet" text="Read the code, then press Run to see what it gives." />
    {:else if !isSlow.current}
      <RunView run={latest} />
    {/if}
  </section>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
  }

  .bar {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    gap: 0.75rem;
    min-height: var(--bar-height);
    padding: 0.5rem var(--gutter);
  }

  .bar > :global(.button) {
    min-width: 9rem;
  }

  .arguments {
    position: relative;
    flex: none;
    max-height: 50dvh;
    overflow: auto;
  }

  .arguments > :is(p, textarea) {
    width: calc(100% - 2 * var(--gutter));
    margin: 0 var(--gutter) 0.25rem;
  }

  .answer {
    flex: 1;
    min-height: 0;
    border-top: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  [aria-label='Try it'] {
    border-left: 1px solid var(--line);
  }

  @media (width < 800px) {
    [aria-label='Try it'] {
      border-top: 1px solid var(--line);
      border-left: 0;
    }

    .arguments {
      max-height: none;
    }

    .answer {
      flex: none;
      height: 50dvh;
    }
  }
</style>
