<script lang="ts">
  import ScreenHeader from '../common/ScreenHeader.svelte';
  import BackupSection from './BackupSection.svelte';
  import MemorySection from './MemorySection.svelte';
  import PackagesSection from './PackagesSection.svelte';
  import VariablesSection from './VariablesSection.svelte';
</script>

<ScreenHeader title="Data" />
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
</style>
