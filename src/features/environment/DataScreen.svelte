<script lang="ts">
  import ScreenHeader from '../../ui/common/ScreenHeader.svelte';
  import BackupSection from '../settings/BackupSection.svelte';
  import PackagesSection from '../settings/PackagesSection.svelte';
  import MemorySection from './MemorySection.svelte';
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
