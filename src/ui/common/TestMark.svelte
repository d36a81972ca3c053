<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleDashed from '@lucide/svelte/icons/circle-dashed';
  import CircleX from '@lucide/svelte/icons/circle-x';

  /** Without `passed`, it is not known. */
  const { passed, label }: { passed: boolean | undefined; label: string } = $props();
  const Icon = $derived(passed === undefined ? CircleDashed : passed ? CircleCheck : CircleX);
</script>

<span class={{ passed, failed: passed === false }} role="img" aria-label={label} title={label}>
  <Icon size={15} />
</span>

<style>
  span {
    display: flex;
    flex: none;
    color: var(--text-muted);
  }

  .passed {
    color: var(--accent);
  }

  .failed {
    color: var(--danger);
  }
</style>
