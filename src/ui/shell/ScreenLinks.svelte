<script lang="ts">
  import { screenHref } from '../../app/router.svelte.ts';
  import { getApp } from '../common/context.ts';
  import { DESTINATIONS } from './screens.ts';

  const { workbench } = getApp().workspace;
</script>

<nav aria-label="Screens">
  {#each DESTINATIONS as { name: screen, label, icon: Icon } (screen)}
    <a
      href={screenHref(screen)}
      aria-current={workbench.screen === screen && 'page'}
      onclick={() => (workbench.pane = 'edit')}
    >
      <Icon size={15} />{label}
    </a>
  {/each}
</nav>

<style>
  nav {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(6.75rem, 1fr));
    margin-bottom: 0.5rem;
    padding: 0 0.5rem 0.5rem;
    border-bottom: 1px solid var(--line);
  }

  a {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    height: var(--control-height);
    padding: 0 0.4rem;
    border-radius: var(--radius);
    outline-offset: -2px;
    color: var(--text-muted);
    font-weight: 500;
    text-decoration: none;
  }

  a:first-child {
    grid-column: 1 / -1;
  }

  a:hover {
    color: var(--text);
  }

  [aria-current='page'] {
    background: var(--accent-soft);
    color: var(--text);
  }
</style>
