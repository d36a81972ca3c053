<script lang="ts">
  import type { ExpectedCall } from '../../../agent/evaluation/suite.ts';
  import SelectField from '../../../ui/common/SelectField.svelte';
  import TextField from '../../../ui/common/TextField.svelte';
  import type { OpenSuite } from '../open-suite.svelte.ts';

  interface Props {
    open: OpenSuite;
    label: string;
    options: Record<string, string>;
    /** Its `tool` is empty if none is expected. */
    call: ExpectedCall;
    onchange: (call: ExpectedCall) => void;
  }

  const { open, label, options, call, onchange }: Props = $props();
</script>

<div class="controls">
  <div class="tool">
    <SelectField {label} {options} value={call.tool} onchange={(tool) => onchange({ ...call, tool })} />
  </div>
  <div class="arguments">
    {#if call.tool}
      <TextField
        label="Expected arguments"
        placeholder="Any that are valid, or JSON"
        isJson
        value={call.argumentsText}
        problem={open.problemOf(call)}
        oninput={(argumentsText) => onchange({ ...call, argumentsText })}
      />
    {/if}
  </div>
</div>

<style>
  .controls {
    align-items: start;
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
</style>
