<script lang="ts">
  interface Props {
    label: string;
    value: string;
    placeholder?: string;
    problem?: string;
    /** Wraps, and keeps line breaks. */
    isProse?: boolean;
    oninput: (value: string) => void;
    onblur?: () => void;
  }

  const { label, value, placeholder, problem, isProse = false, oninput, onblur }: Props = $props();
  const id = $props.id();
  const shared = $derived({
    id,
    placeholder,
    onblur,
    'aria-invalid': !!problem,
    'aria-describedby': problem && `${id}-problem`,
  });
</script>

<div>
  <label class="hint" for={id}>{label}</label>
  {#if isProse}
    <textarea class="input" rows="1" {...shared} bind:value={() => value, oninput}></textarea>
  {:else}
    <input
      class="input code"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      {...shared}
      bind:value={() => value, oninput}
    />
  {/if}
  {#if problem}<p id="{id}-problem" class="problem">{problem}</p>{/if}
</div>

<style>
  div {
    display: grid;
    flex: 1 1 7rem;
    gap: 0.125rem;
    min-width: 0;
  }
</style>
