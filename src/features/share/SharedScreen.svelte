<script lang="ts">
  import { addAsProject } from '../../app/projects/add-project.ts';
  import { Task } from '../../app/task.svelte.ts';
  import type { Addition } from '../../storage/tool-store.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import { OpenedLink } from './opened-link.svelte.ts';
  import VisitorPane from './VisitorPane.svelte';
  import VisitorTryIt from './VisitorTryIt.svelte';

  const { workspace } = getApp();
  let link = $state.raw(new OpenedLink(location.hash));
  const adding = new Task();
  let visitor = $derived(link.visitors[0]);
  const problemText = $derived(link.fetching.error ?? link.problems.slice(0, 5).join('\n'));

  function showImport(file?: File): void {
    workspace.dialog = { kind: 'import', source: file && { files: [file] } };
  }

  function addProject(): Promise<void> {
    const additions = link.visitors.map(({ draft }): Addition => ({
      draft,
      provenance: { kind: 'link' },
      onClash: 'keep-both',
    }));
    return workspace.attempt('add the project', () =>
      adding.run(() => addAsProject(workspace, additions, link.project)),
    );
  }
</script>

<svelte:window onhashchange={() => (link = new OpenedLink(location.hash))} />

{#if visitor}
  {#if problemText}<Banner tone="warning" text={problemText} />{/if}
  {#if link.visitors.length > 1 || link.project}
    <div class="controls several">
      {#if link.project?.name}<h2 class="truncate">{link.project.name}</h2>{/if}
      <select class="input code" aria-label="Tool in the file" bind:value={visitor}>
        {#each link.visitors as other (other)}<option value={other}>{other.tool.name}</option>{/each}
      </select>
      <button
        class="button"
        onclick={() => workspace.attempt('import', async () => showImport(await link.toFile()))}
      >
        Import all {link.visitors.length.toLocaleString('en-US')}…
      </button>
      <button class="button primary" disabled={adding.isRunning} onclick={addProject}>
        Add as a new project
      </button>
    </div>
  {/if}
  {#key visitor}
    <div class="panes"><VisitorPane {visitor} /><VisitorTryIt {visitor} /></div>
  {/key}
{:else if link.address}
  {#if problemText}<Banner tone="danger" text={problemText} />{/if}
  <EmptyState title="This link points to a tool file on {link.address.host}" text={link.address.href}>
    <button
      class="button primary"
      onclick={() => (link.fetching.isRunning ? link.fetching.clear() : link.fetch())}
    >
      {link.fetching.isRunning ? 'Stop loading' : 'Load the file'}
    </button>
  </EmptyState>
{:else if problemText}
  <div class="refusal" role="alert">
    <EmptyState title="This link cannot be opened" text={problemText}>
      <button class="button" onclick={() => showImport()}>Import a file</button>
    </EmptyState>
  </div>
{/if}

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(18.5rem, 30vw, 36rem);
    min-height: 0;
  }

  h2 {
    max-width: 20rem;
    font-size: 1rem;
  }

  .several {
    align-items: center;
    padding: 0.5rem var(--gutter);
    border-bottom: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  select {
    flex: 0 1 20rem;
    height: var(--control-height);
  }

  .refusal {
    flex: 1;
  }

  @media (width < 800px) {
    .panes {
      display: block;
      overflow: auto;
    }
  }
</style>
