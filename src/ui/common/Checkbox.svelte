<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    checked: boolean;
    disabled?: boolean;
    title?: string;
    onchange: (isOn: boolean) => void;
    /** Its label. */
    children: Snippet;
  }

  const { checked, disabled, title, onchange, children }: Props = $props();
</script>

<label class="checkbox" {title}>
  <input type="checkbox" {disabled} bind:checked={() => checked, onchange} />{@render children()}
</label>
