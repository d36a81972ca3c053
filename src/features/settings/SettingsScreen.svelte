<script lang="ts">
  import ScreenHeader from '../../ui/common/ScreenHeader.svelte';
  import BackupSection from './BackupSection.svelte';
  import PackagesSection from './PackagesSection.svelte';
</script>

<ScreenHeader title="Settings" />
<div class="sheet">
  <BackupSection />
  <PackagesSection />
</div>

<style>
  .sheet {
    grid-template-columns: minmax(0, 52rem);
    gap: 2rem;
  }
</style>
