<script lang="ts">
  import { getApp } from '../context.ts';

  const SCREENS = [
    { screen: 'tools', label: 'Tools', href: '#/' },
    { screen: 'traces', label: 'Traces', href: '#/traces' },
    { screen: 'data', label: 'Data', href: '#/data' },
  ];

  const { workbench } = getApp().workspace;
</script>

<nav aria-label="Screens">
  {#each SCREENS as { screen, label, href } (screen)}
    <a {href} aria-current={workbench.screen === screen && 'page'} onclick={() => (workbench.pane = 'edit')}>
      {label}
    </a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    margin-bottom: 0.5rem;
    padding: 0 0.5rem;
    box-shadow: inset 0 -1px var(--line);
  }

  a {
    flex: 1;
    outline-offset: -2px;
    color: var(--text-muted);
    font-weight: 500;
    line-height: 2.25rem;
    text-align: center;
    text-decoration: none;
  }

  a:hover,
  [aria-current='page'] {
    color: var(--text);
  }

  [aria-current='page'] {
    box-shadow: inset 0 -2px var(--accent);
  }
</style>
