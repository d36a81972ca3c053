<script lang="ts">
  import EmptyState from '../common/EmptyState.svelte';
</script>

<main>
  <EmptyState
    title="Toolwright does not work inside another page"
    text="That page could trick you into clicking."
  >
    <a href={location.href} target="_blank" rel="noopener">Open Toolwright in its own tab</a>
  </EmptyState>
</main>
