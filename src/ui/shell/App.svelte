<script lang="ts">
  import { causeOf } from '../../app/notices.svelte.ts';
  import { MissingProject } from '../../app/projects/projects.svelte.ts';
  import type { Workspace } from '../../app/workspace.svelte.ts';
  import EmptyState from '../common/EmptyState.svelte';
  import Shell from './Shell.svelte';

  const { opening }: { opening: Promise<Workspace> } = $props();
</script>

{#await opening}
  <main class="after-a-moment"><EmptyState title="Opening your tools…" /></main>
{:then workspace}
  <Shell {workspace} />
{:catch error}
  <main>
    {#if error instanceof MissingProject}
      <EmptyState title="This project is not in this browser" text={error.message}>
        <a href={error.href}>Open your projects</a>
      </EmptyState>
    {:else}
      <EmptyState title="Toolwright could not start" text={causeOf(error)}>
        <button class="button" onclick={() => location.reload()}>Reload</button>
      </EmptyState>
    {/if}
  </main>
{/await}

<style>
  main {
    height: 100dvh;
  }
</style>
