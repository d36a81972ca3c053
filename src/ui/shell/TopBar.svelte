<script lang="ts">
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import { manualHref, screenHref } from '../../app/router.svelte.ts';
  import { getApp } from '../common/context.ts';
  import ProjectMenu from './ProjectMenu.svelte';
  import { DESTINATIONS, manualPageOf } from './screens.ts';
  import ThemeButton from './ThemeButton.svelte';

  const { workbench } = getApp().workspace;
  const showScreen = (): void => void (workbench.pane = 'edit');
</script>

<header>
  <div class="brand">
    <img src="./icon.svg" alt="" width="22" height="22" />
    <h1>Toolwright</h1>
    <ProjectMenu />
  </div>
  <nav aria-label="Screens">
    {#each DESTINATIONS as { name, label, icon: Icon } (name)}
      <a href={screenHref(name)} aria-current={workbench.screen === name && 'page'} onclick={showScreen}>
        <Icon size={15} />{label}
      </a>
    {/each}
  </nav>
  <a
    href={manualHref(manualPageOf(workbench))}
    title="The manual's page on this screen"
    aria-current={workbench.screen === 'manual' && 'page'}
    onclick={showScreen}
  >
    <CircleHelp size={15} />Manual
  </a>
  <ThemeButton />
</header>

<style>
  header,
  .brand,
  nav,
  a {
    display: flex;
    align-items: center;
  }

  header {
    padding: 0.25rem 0.5rem 0.25rem 0.75rem;
    border-bottom: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  .brand {
    gap: 0.4rem;
    min-width: 0;
    margin-right: 0.5rem;
  }

  h1 {
    font-size: 0.9375rem;
    letter-spacing: -0.01em;
  }

  nav {
    flex: 1;
    flex-wrap: wrap;
  }

  a {
    gap: 0.4rem;
    height: var(--control-height);
    padding: 0 0.5rem;
    border-radius: var(--radius);
    outline-offset: -2px;
    color: var(--text-muted);
    font-weight: 500;
    text-decoration: none;
  }

  a:hover {
    color: var(--text);
  }

  [aria-current='page'] {
    background: var(--accent-soft);
    color: var(--text);
  }

  @media (width < 1400px) {
    nav :global(svg) {
      display: none;
    }
  }

  @media (width < 1150px) {
    h1 {
      position: absolute;
      clip-path: inset(50%);
      pointer-events: none;
    }
  }

  @media (width < 800px) {
    header {
      flex-wrap: wrap;
    }

    .brand {
      flex: 1;
    }

    nav {
      flex-basis: 100%;
      order: 1;
      margin-left: -0.25rem;
    }
  }
</style>
