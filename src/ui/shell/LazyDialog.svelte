<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';
  import Dialog from '../common/Dialog.svelte';
  import LoadFailure from '../common/LoadFailure.svelte';

  const { loading, props }: { loading: Promise<{ default: Component<Props> }>; props: Props } = $props();
</script>

{#await loading then { default: Loaded }}
  <Loaded {...props} />
{:catch}
  <Dialog title="Something is missing" width="26rem"><LoadFailure what="This dialog" /></Dialog>
{/await}
