<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Case, ExpectedCall } from '../../../agent/evaluation/suite.ts';
  import TextField from '../../../ui/common/TextField.svelte';
  import type { OpenSuite } from '../open-suite.svelte.ts';
  import ExpectedCallFields from './ExpectedCallFields.svelte';

  interface Props {
    open: OpenSuite;
    item: Case;
    index: number;
    onremove: () => void;
  }

  const { open, item, index, onremove }: Props = $props();
  const toolOptions = $derived(Object.fromEntries(open.suite.tools.map((name) => [name, name])));
  const also = $derived(item.also ?? []);

  function change(changes: Partial<Case>): void {
    open.edit({ cases: open.suite.cases.with(index, { ...item, ...changes }) });
  }

  /** With no tool, the call is no longer expected. */
  function changeAlso(place: number, call: ExpectedCall): void {
    change({ also: call.tool ? also.with(place, call) : also.toSpliced(place, 1) });
  }
</script>

<div class="card" role="group" aria-label="Case {index + 1}">
  <span class="hint number" aria-hidden="true">{index + 1}</span>
  <div class="controls">
    <div class="prompt">
      <TextField label="Prompt" isProse value={item.prompt} oninput={(prompt) => change({ prompt })} />
      {#if item.modelWritten}<span class="pill caution">Model-written</span>{/if}
    </div>
    <div class="calls">
      <ExpectedCallFields
        {open}
        label="Expected tool"
        options={{ ...toolOptions, '': 'No tool' }}
        call={{ tool: item.tool ?? '', argumentsText: item.argumentsText }}
        onchange={({ tool, argumentsText }) => change({ tool: tool || null, argumentsText })}
      />
      {#if item.tool !== null}
        {#each also as call, place (place)}
          <ExpectedCallFields
            {open}
            label="Also expected"
            options={{ ...toolOptions, '': 'Nothing' }}
            {call}
            onchange={(changed) => changeAlso(place, changed)}
          />
        {/each}
      {/if}
    </div>
  </div>
  <button
    class="button quiet icon"
    aria-label="Expect another call in case {index + 1}"
    title="Expect another call"
    disabled={item.tool === null}
    onclick={() => change({ also: [...also, { tool: item.tool ?? '', argumentsText: '' }] })}
  >
    <Plus size={15} />
  </button>
  <button
    class="button quiet icon"
    aria-label="Remove case {index + 1}"
    title="Remove case"
    onclick={onremove}
  >
    <Trash size={15} />
  </button>
</div>

<style>
  .card {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto auto;
    gap: 0.375rem;
    padding-inline: 0.375rem;
  }

  .controls {
    align-items: start;
  }

  .number {
    min-width: 1.25rem;
    margin-top: 1.65rem;
    text-align: center;
  }

  .prompt {
    position: relative;
    flex: 3 1 16rem;
    min-width: 0;
  }

  .pill {
    position: absolute;
    top: 0;
    right: 0;
    line-height: 1rem;
  }

  .calls {
    display: grid;
    flex: 3 1 24rem;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.375rem;
    min-width: 0;
  }

  button {
    margin-top: var(--caption-height);
  }
</style>
