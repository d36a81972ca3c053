<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    value: Value;
    options: Record<Value, string>;
  }

  let { label, value = $bindable(), options }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each Object.entries<string>(options) as [option, text] (option)}
    <button aria-pressed={option === value} onclick={() => (value = option as Value)}>{text}</button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
    padding: 2px;
    border-radius: calc(var(--radius) + 1px);
    background: var(--surface-hover);
  }

  button {
    height: calc(var(--control-height) - 0.5rem);
    padding: 0 0.625rem;
    border-radius: calc(var(--radius) - 1px);
    color: var(--text-muted);
    font-size: var(--text-small);
    font-weight: 500;
  }

  [aria-pressed='true'] {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--line);
    color: var(--text);
  }
</style>
