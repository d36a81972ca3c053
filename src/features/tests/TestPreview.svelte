<script lang="ts">
  import { asObject } from '../../schema/json.ts';
  import { formatBytes } from '../../ui/common/format.ts';
  import JsonTree from '../../ui/common/result/JsonTree.svelte';
  import type { Proposal } from './proposal.ts';

  const { test }: { test: Proposal['test'] } = $props();
  const secrets = $derived(Object.keys(asObject(test.fixtures.secrets)));
</script>

<section aria-label="What will be kept">
  <p class="hint">
    This goes into the tool's file ({formatBytes(new Blob([JSON.stringify(test)]).size)}), for whoever gets
    the tool to read.
    {#if secrets.length > 0}The test does not store the value of {secrets.join(', ')}.{/if}
  </p>
  <div class="card">
    <JsonTree name="arguments" value={test.arguments} />
    <JsonTree name="expect" value={test.expect} />
    <JsonTree name="fixtures" value={test.fixtures} />
  </div>
</section>

<style>
  .card {
    margin-top: 0.375rem;
    background: var(--surface-sunken);
  }
</style>
