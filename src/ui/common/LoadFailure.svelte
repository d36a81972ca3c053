<script lang="ts">
  import Banner from './Banner.svelte';

  const { what }: { what: string } = $props();
</script>

<!-- A browser does not ask again for a script that failed, so only a reload helps. -->
<Banner
  tone="danger"
  text="{what} could not be loaded. Check the connection, then reload. Your work is kept."
>
  <button type="button" class="button small" onclick={() => location.reload()}>Reload</button>
</Banner>
