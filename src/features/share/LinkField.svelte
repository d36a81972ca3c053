<script lang="ts">
  import { countOf } from '../../app/notices.svelte.ts';

  /** Past this, some chat apps cut a message. */
  const LONG_LINK = 2000;

  const { href }: { href: string } = $props();
  const id = $props.id();
</script>

<div>
  <label class="label" for={id}>Link</label>
  <input {id} class="input code" readonly value={href} onfocus={(event) => event.currentTarget.select()} />
  <p class="hint">
    {countOf(href.length, 'character')}.
    {#if href.length > LONG_LINK}Some chat apps cut a link this long; a file is safer there.{/if}
  </p>
</div>

<style>
  .input {
    margin-block: 0.25rem;
    text-overflow: ellipsis;
  }
</style>
