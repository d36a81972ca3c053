<script lang="ts">
  import type { Snippet } from 'svelte';
  import { whenFree } from '../../app/locks.ts';
  import Banner from './Banner.svelte';

  /** The children offer to go on with `work`, which would repeat requests while another tab is still at it. */
  const { work, text, children }: { work: { id: string }; text: string; children: Snippet } = $props();
</script>

{#await whenFree(work.id)}
  <div class="after-a-moment"><Banner tone="info" {text} /></div>
{:then}
  {@render children()}
{/await}
