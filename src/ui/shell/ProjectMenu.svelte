<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { switchCommands } from '../../app/commands.ts';
  import { getApp } from '../common/context.ts';
  import Menu from '../common/Menu.svelte';

  const app = getApp();
  const { projects } = app.workspace;
  const groups = $derived(
    [[app.commands.overview], switchCommands(app.workspace), [app.commands.newProject]].filter(
      (group) => group.length > 0,
    ),
  );
</script>

<Menu label="Project: {projects.name}" class="quiet project" align="start" {groups}>
  <span class="truncate">{projects.name}</span><ChevronDown size={14} />
</Menu>

<style>
  :global(.button.quiet.project) {
    flex: 0 1 auto;
    min-width: 0;
    max-width: clamp(7rem, 13vw, 14rem);
    padding: 0 0.375rem;
    color: var(--text);
    font-weight: 600;
  }

  @media (width < 800px) {
    :global(.button.quiet.project) {
      max-width: 9rem;
    }
  }
</style>
