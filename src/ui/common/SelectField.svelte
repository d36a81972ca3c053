<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    value: Value;
    options: Partial<Record<Value, string>>;
    onchange: (value: Value) => void;
  }

  const { label, value, options, onchange }: Props = $props();
  const id = $props.id();
</script>

<div>
  <label class="hint" for={id}>{label}</label>
  <select {id} class="input" bind:value={() => value, onchange}>
    {#each Object.entries(options) as [option, text] (option)}
      <option value={option}>
        {text}
      </option>
    {/each}
    <!-- A file may hold a value that is not offered. -->
    {#if !Object.hasOwn(options, value)}<option {value}>{value}</option>{/if}
  </select>
</div>

<style>
  div {
    display: grid;
    gap: 0.125rem;
    align-self: start;
    width: 8.5rem;
  }
</style>
