<script lang="ts">
  interface Props {
    label: string;
    value: string;
    placeholder?: string;
    problem?: string;
    /** Wraps, and keeps line breaks. */
    isProse?: boolean;
    /** The same, in the code font. */
    isJson?: boolean;
    isMasked?: boolean;
    /** Takes a line of its own. */
    isWide?: boolean;
    oninput: (value: string) => void;
    onblur?: () => void;
  }

  const { label, value, placeholder, problem, isProse, isJson, isMasked, isWide, oninput, onblur }: Props =
    $props();
  const id = $props.id();
  const shared = $derived({
    id,
    placeholder,
    onblur,
    'aria-invalid': !!problem,
    'aria-describedby': problem && `${id}-problem`,
  });
</script>

<div class={{ wide: isWide }}>
  <label class="hint" for={id}>{label}</label>
  {#if isProse || isJson}
    <textarea
      class={['input', { code: isJson }]}
      spellcheck={!isJson}
      rows="1"
      {...shared}
      bind:value={() => value, oninput}></textarea>
  {:else}
    <input
      class="input code"
      type={isMasked ? 'password' : 'text'}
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
    align-self: start;
    min-width: 0;
  }

  .wide {
    flex-basis: 100%;
  }
</style>
