<script lang="ts">
  import Activity from '@lucide/svelte/icons/activity';
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import Cpu from '@lucide/svelte/icons/cpu';
  import Database from '@lucide/svelte/icons/database';
  import ListOrdered from '@lucide/svelte/icons/list-ordered';
  import MessagesSquare from '@lucide/svelte/icons/messages-square';
  import Wrench from '@lucide/svelte/icons/wrench';
  import { screenHref } from '../../workspace/router.svelte.ts';
  import { getApp } from '../context.ts';

  const SCREENS = [
    { screen: 'tools', label: 'Tools', Icon: Wrench },
    { screen: 'playground', label: 'Playground', Icon: MessagesSquare },
    { screen: 'procedures', label: 'Procedures', Icon: ListOrdered },
    { screen: 'evaluations', label: 'Evaluations', Icon: ChartColumn },
    { screen: 'traces', label: 'Traces', Icon: Activity },
    { screen: 'models', label: 'Models', Icon: Cpu },
    { screen: 'data', label: 'Data', Icon: Database },
  ] as const;

  const { workbench } = getApp().workspace;
</script>

<nav aria-label="Screens">
  {#each SCREENS as { screen, label, Icon } (screen)}
    <a
      href={screen === 'tools' ? '#/' : screenHref(screen)}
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
