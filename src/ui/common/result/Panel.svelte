<script lang="ts">
  import type { Snippet } from 'svelte';
  import CopyButton from '../CopyButton.svelte';

  interface Props {
    caption?: string;
    copyLabel: string;
    /** All of the content as text, however little of it is drawn. */
    text: () => string;
    children: Snippet;
  }

  const { caption, copyLabel, text, children }: Props = $props();
</script>

<div class="panel">
  <div class="content">
    {#if caption}<p class="hint">{caption}</p>{/if}
    {@render children()}
  </div>
  <CopyButton label={copyLabel} {text} />
</div>

<style>
  .panel {
    display: flex;
    padding: 0.625rem 0.5rem var(--gutter) var(--gutter);
  }

  .content {
    flex: 1;
    min-width: 0;
  }

  p {
    margin: 0.2rem 0 0.5rem;
  }
</style>
