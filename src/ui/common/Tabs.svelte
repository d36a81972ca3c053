<script lang="ts" generics="Value extends string">
  import { Tabs } from 'bits-ui';
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    value: Value;
    tabs: readonly { value: Value; label: string; count?: number; hasProblem?: boolean }[];
    /** The panel of the chosen tab. */
    children: Snippet;
  }

  let { label, value = $bindable(), tabs, children }: Props = $props();
</script>

<Tabs.Root class="tabs" bind:value={() => value, (chosen) => (value = chosen as Value)}>
  <Tabs.List class="tab-list" aria-label={label}>
    {#each tabs as tab (tab.value)}
      <Tabs.Trigger class="tab" value={tab.value}>
        {tab.label}
        {#if tab.hasProblem}
          <span class="dot" role="img" aria-label="has a problem"></span>
        {:else if tab.count}
          <span class="count">{tab.count.toLocaleString('en-US')}</span>
        {/if}
      </Tabs.Trigger>
    {/each}
  </Tabs.List>
  {#each tabs as tab (tab.value)}
    <Tabs.Content class="tab-panel" value={tab.value}>
      {#if tab.value === value}{@render children()}{/if}
    </Tabs.Content>
  {/each}
</Tabs.Root>

<style>
  :global {
    .tabs,
    .tab-panel {
      position: relative;
      display: flex;
      flex: 1;
      flex-direction: column;
      min-height: 0;
    }

    .tab-panel {
      overflow: auto;
      outline-offset: -2px;
    }

    .tab-list {
      display: flex;
      flex: none;
      padding: 0 calc(var(--gutter) - 0.5rem);
      flex-wrap: wrap;
      box-shadow: inset 0 -1px var(--line);
    }

    .tab {
      display: flex;
      align-items: center;
      gap: 0.3rem;
      height: 2.25rem;
      padding: 0 0.5rem;
      outline-offset: -2px;
      color: var(--text-muted);
      font-weight: 500;
      white-space: nowrap;

      &:hover {
        color: var(--text);
      }

      &[data-state='active'] {
        box-shadow: inset 0 -2px var(--accent);
        color: var(--text);
      }
    }
  }

  .count {
    padding: 0 0.35rem;
    border-radius: 1rem;
    background: var(--surface-hover);
    font-size: var(--text-small);
  }

  .dot {
    width: 0.45rem;
    height: 0.45rem;
    border-radius: 50%;
    background: var(--danger);
  }
</style>
