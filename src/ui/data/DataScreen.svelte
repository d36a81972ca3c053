<script lang="ts">
  import BackupSection from './BackupSection.svelte';
  import MemorySection from './MemorySection.svelte';
  import PackagesSection from './PackagesSection.svelte';
  import VariablesSection from './VariablesSection.svelte';
</script>

<div class="sheet">
  <VariablesSection />
  <MemorySection />
  <PackagesSection />
  <BackupSection />
</div>

<style>
  .sheet {
    grid-template-columns: minmax(0, 52rem);
    gap: 2rem;
  }

  .sheet :global(h2) {
    font-size: 1rem;
  }
</style>
