<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';
  import Dialog from './Dialog.svelte';
  import EmptyState from './EmptyState.svelte';
  import LoadFailure from './LoadFailure.svelte';

  type Module = { default: Component<Props> };

  interface LazyProps {
    /** One that is at hand shows at once. */
    module: Module | Promise<Module>;
    props: Props;
    /** Names it if it cannot be loaded, such as "The tests". */
    what: string;
    fills?: 'dialog' | 'pane';
  }

  const { module, props, what, fills }: LazyProps = $props();
</script>

{#await module}
  {#if fills === 'pane'}<div class="after-a-moment"><EmptyState title="Loading…" /></div>{/if}
{:then { default: Loaded }}
  <Loaded {...props} />
{:catch}
  {#if fills === 'dialog'}
    <Dialog title="Could not load" width="26rem"><LoadFailure {what} /></Dialog>
  {:else}
    <LoadFailure {what} />
  {/if}
{/await}
