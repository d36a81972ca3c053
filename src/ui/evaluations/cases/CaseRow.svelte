<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Case } from '../../../agent/evaluation/suite.ts';
  import type { OpenSuite } from '../../../workspace/evaluations/open-suite.svelte.ts';
  import SelectField from '../../common/SelectField.svelte';
  import TextField from '../../common/TextField.svelte';

  interface Props {
    open: OpenSuite;
    item: Case;
    index: number;
    onremove: () => void;
  }

  const { open, item, index, onremove }: Props = $props();
  const options = $derived(
    Object.fromEntries([...open.suite.tools.map((name) => [name, name]), ['', 'No tool']]),
  );

  function change(changes: Partial<Case>): void {
    open.edit({ cases: open.suite.cases.with(index, { ...item, ...changes }) });
  }
</script>

<div class="card" role="group" aria-label="Case {index + 1}">
  <span class="hint number" aria-hidden="true">{index + 1}</span>
  <div class="controls">
    <div class="prompt">
      <TextField label="Prompt" isProse value={item.prompt} oninput={(prompt) => change({ prompt })} />
      {#if item.modelWritten}<span class="pill caution">Model-written</span>{/if}
    </div>
    <div class="tool">
      <SelectField
        label="Expected tool"
        {options}
        value={item.tool ?? ''}
        onchange={(name) => change({ tool: name || null })}
      />
    </div>
    <div class="arguments">
      {#if item.tool !== null}
        <TextField
          label="Expected arguments"
          placeholder="Any that are valid, or JSON"
          isJson
          value={item.argumentsText}
          problem={open.problemOf(item)}
          oninput={(argumentsText) => change({ argumentsText })}
        />
      {/if}
    </div>
  </div>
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
    grid-template-columns: auto minmax(0, 1fr) auto;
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

  .tool {
    flex: 1 1 10rem;
  }

  .tool > :global(div) {
    width: auto;
  }

  .arguments {
    flex: 2 1 14rem;
    min-width: 0;
  }

  button {
    margin-top: var(--caption-height);
  }
</style>
