<script lang="ts">
  import { sidesOf } from '../../../source/parameters/changes.ts';
  import type { Conflict } from '../../../source/parameters/conflicts.ts';

  const { conflict, onchange }: { conflict: Conflict; onchange: (usesCode: boolean) => void } = $props();
  const { place, written, inCode } = $derived(sidesOf(conflict));
  const name = $props.id();
</script>

<fieldset>
  <legend><code>{place}</code></legend>
  <label class="checkbox">
    <input type="radio" {name} checked={!conflict.usesCode} onchange={() => onchange(false)} />
    {written}
  </label>
  <label class="checkbox">
    <input type="radio" {name} checked={conflict.usesCode} onchange={() => onchange(true)} />
    {inCode}
  </label>
</fieldset>

<style>
  fieldset {
    display: grid;
    gap: 0.25rem;
    overflow-wrap: anywhere;
  }

  legend {
    margin-bottom: 0.25rem;
    padding: 0;
  }
</style>
