<script lang="ts">
  import Code from '@lucide/svelte/icons/code';
  import Menu from '@lucide/svelte/icons/menu';
  import Play from '@lucide/svelte/icons/play';
  import { getApp } from '../common/context.ts';

  const { workbench } = getApp().workspace;
  const PANES = [
    { pane: 'list', label: 'Menu', Icon: Menu },
    { pane: 'edit', label: 'Edit', Icon: Code },
    { pane: 'try', label: 'Try it', Icon: Play },
  ] as const;
</script>

<nav aria-label="Panes">
  {#each PANES as { pane, label, Icon } (pane)}
    <button
      aria-current={workbench.pane === pane && (pane === 'list' || workbench.screen === 'tools')}
      onclick={() => workbench.showPane(pane)}
    >
      <Icon size={16} />{label}
    </button>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    border-top: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  button {
    display: flex;
    flex: 1;
    align-items: center;
    justify-content: center;
    gap: 0.375rem;
    height: var(--bar-height);
    color: var(--text-muted);
    font-weight: 500;
  }

  [aria-current='true'] {
    box-shadow: inset 0 2px var(--accent);
    color: var(--accent);
  }

  @media (width >= 800px) {
    nav {
      display: none;
    }
  }
</style>
