<script lang="ts">
  import type { Draft } from '../../tool/draft.ts';
  import { getApp } from '../../ui/common/context.ts';
  import Dialog from '../../ui/common/Dialog.svelte';
  import LanguageBadge from '../../ui/common/LanguageBadge.svelte';

  const { examples }: { examples: Draft[] } = $props();
  const { workspace } = getApp();

  function add(example: Draft): void {
    workspace.dialog = undefined;
    void workspace.attempt('add the example', () => workspace.create(example, { kind: 'example' }));
  }

  function addProject(): void {
    workspace.dialog = undefined;
    void workspace.attempt('add the project', async () =>
      (await import('./example-project.ts')).addExampleProject(workspace),
    );
  }
</script>

<Dialog title="Start from an example" width="46rem">
  <div class="examples">
    {#each examples as example (example.tool.name)}
      <button onclick={() => add(example)}>
        <span class="name code">{example.tool.name}<LanguageBadge language={example.tool.language} /></span>
        <span class="hint">{example.tool.description}</span>
      </button>
    {/each}
    <button class="project" onclick={addProject}>
      <span class="name">Tea shop<span class="pill good">A new project</span></span>
      <span class="hint">
        Two tools that share a helper and a catalogue, and one that runs SQL queries on a SQLite file.
      </span>
    </button>
  </div>
</Dialog>

<style>
  .examples {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr));
    gap: 0.5rem;
  }

  button {
    display: grid;
    align-content: start;
    gap: 0.25rem;
    padding: 0.625rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    text-align: left;
  }

  button:hover {
    border-color: var(--accent);
    background: var(--surface-sunken);
  }

  .project {
    grid-column: 1 / -1;
  }

  .name {
    display: flex;
    align-items: center;
    justify-content: space-between;
    font-weight: 600;
  }
</style>
