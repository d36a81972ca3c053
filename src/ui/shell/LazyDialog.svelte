<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';
  import Banner from '../common/Banner.svelte';
  import Dialog from '../common/Dialog.svelte';

  const { loading, props }: { loading: Promise<{ default: Component<Props> }>; props: Props } = $props();
</script>

{#await loading then { default: Loaded }}
  <Loaded {...props} />
{:catch}
  <Dialog title="This could not be loaded" width="26rem">
    <Banner tone="danger" text="Check the connection, then reload the page. Your work is kept." />
  </Dialog>
{/await}
