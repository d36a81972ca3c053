<script lang="ts">
  import ScreenHeader from '../../ui/common/ScreenHeader.svelte';
  import MemorySection from './MemorySection.svelte';
  import VariablesSection from './VariablesSection.svelte';
</script>

<ScreenHeader title="Environment" />
<div class="sheet">
  <VariablesSection />
  <MemorySection />
</div>

<style>
  .sheet {
    grid-template-columns: minmax(0, 52rem);
    gap: 2rem;
  }
</style>
